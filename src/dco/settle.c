/* Finds the declarations that name a commit, and settles its findings with them. */
#include "steps.h"

enum {
	/* An id too short to count is still found, so that the finding can say so. */
	KEY_DIGITS = 4,
	FEWEST_DIGITS = 7,
};

struct entry {
	const struct declaration *declaration;
	struct span target;
	const struct oid *by;
	struct entry *next;
};

void declarations_add(struct declarations *all, const struct declaration *one, struct span target,
		      const struct oid *by)
{
	struct map_entry *slot = map_put(&all->by_target, span_take(target, KEY_DIGITS));
	struct entry *entry = ARENA_NEW(all->by_target.arena, struct entry);

	*entry = (struct entry){
		.declaration = one, .target = target, .by = by, .next = slot->value
	};
	slot->value = entry;
}

void declarations_add_list(struct declarations *all, const struct declaration *list,
			   const struct oid *by)
{
	for (; list; list = list->next)
		declarations_add(all, list, list->target, by);
}

void declarations_add_verdicts(struct declarations *all, const struct verdicts *verdicts)
{
	VEC_EACH(verdict, *verdicts)
		if ((*verdict)->detail)
			declarations_add_list(all, (*verdict)->detail->declarations,
					      &(*verdict)->id);
}

/* The best of the declarations that name a commit. */
struct choice {
	const struct entry *entry;
	struct weight weight;
};

static bool is_better(struct weight weight, const struct choice *choice)
{
	if (!choice->entry)
		return true;
	return !weight.fault && (choice->weight.fault ||
				 (choice->weight.is_other_address && !weight.is_other_address));
}

static const char *fault_of_short_id(struct dco *dco, const struct entry *entry,
				     const struct signoff_options *opt)
{
	struct oid unused;

	if (opt->app_compatible && !entry->declaration->record)
		return "the DCO app needs the full id";
	if (entry->target.n < FEWEST_DIGITS)
		return "its id has fewer than 7 digits";
	if (reader_expand(repo_reader(dco->repo), entry->target, &unused) != ABBREVIATION_UNIQUE)
		return "its short id is ambiguous";
	return NULL;
}

static int choose(struct dco *dco, const struct declarations *all, const struct oid *commit,
		  const struct signers *signers, struct choice *choice)
{
	struct oid_text text = oid_hex(commit);
	struct span id = span_of(text.text);

	for (const struct entry *entry = map_get(&all->by_target, span_take(id, KEY_DIGITS)); entry;
	     entry = entry->next) {
		const struct declaration *declaration = entry->declaration;
		int applies = span_starts(id, entry->target);
		struct weight weight;

		if (applies && declaration->record)
			applies = items_search(&signers->options->records,
					       span_of(declaration->record), NULL, dco->err);
		if (applies < 0)
			return -1;
		if (!applies)
			continue;
		weight = declaration_weigh(declaration, signers, &dco->scratch);
		if (!weight.fault && entry->target.n < id.n)
			weight.fault = fault_of_short_id(dco, entry, signers->options);
		if (is_better(weight, choice))
			*choice = (struct choice){ entry, weight };
	}
	return 0;
}

/* A cherry-pick keeps the author's line, date and all; a copy made by hand keeps the title. */
static int is_copy(struct dco *dco, const struct oid *copy_id, const struct oid *original_id)
{
	struct reader *reader = repo_reader(dco->repo);
	struct object copy_object = { 0 }, original_object = { 0 };
	struct commit_header copy_header, original_header;
	struct commit copy, original;
	int status = -1;

	if (reader_require_commit(reader, copy_id, &copy_object, &copy_header, dco->err) == 0 &&
	    reader_require_commit(reader, original_id, &original_object, &original_header,
				  dco->err) == 0) {
		commit_parse(&copy, &dco->scratch, copy_object.data, &copy_header);
		commit_parse(&original, &dco->scratch, original_object.data, &original_header);
		status = span_equal(copy_header.author, original_header.author) ||
			 (original.subject.n && span_find(copy.title, original.subject));
	}
	object_release(&copy_object);
	object_release(&original_object);
	return status;
}

/* Anyone can write a -x line, so it is followed only to a commit that this one is a copy of. */
static int choose_for_original(struct dco *dco, const struct declarations *all,
			       const struct oid *commit, struct span picked_from,
			       const struct signers *signers, struct choice *choice)
{
	struct reader *reader = repo_reader(dco->repo);
	struct choice other = { 0 };
	struct object object = { 0 };
	struct oid original;
	int found;

	if (!map_find(&all->by_target, span_take(picked_from, KEY_DIGITS)) ||
	    reader_expand(reader, picked_from, &original) != ABBREVIATION_UNIQUE)
		return 0;
	if (reader_stat(reader, &original, &object, dco->err) < 0 ||
	    choose(dco, all, &original, signers, &other) < 0)
		return -1;
	if (!other.entry || object.type != OBJECT_COMMIT)
		return 0;
	if ((found = is_copy(dco, commit, &original)) < 0)
		return -1;
	if (!found)
		other.weight.fault = "it is for a commit with another title and date";
	if (is_better(other.weight, choice))
		*choice = other;
	return 0;
}

static void explain(struct arena *arena, struct finding *finding, const struct choice *choice)
{
	const char *record = choice->entry->declaration->record;

	finding->message = arena_format(
		arena, "%s; the %s in %s does not count, as %s", finding->message,
		record ? arena_format(arena, "record %.*s", BRIEF(span_of(record))) : "remediation",
		oid_short(choice->entry->by).text, choice->weight.fault);
}

static void warn_of_other_address(struct arena *arena, struct finding *settled,
				  struct identity signer)
{
	settled->next = finding_new(
		arena,
		(struct finding){
			.next = settled->next,
			.rule = settled->rule,
			.name = settled->name,
			.code = "other-address",
			.severity = SEVERITY_WARNING,
			.repair = REPAIR_MAILMAP,
			.line = 1,
			.column = 1,
			.message = signers_say_other_address(settled->signers, arena, signer),
			.fix = signers_say_mailmap_fix(settled->signers, arena, signer),
		});
}

static void settle(struct arena *arena, struct finding *finding, const struct choice *choice)
{
	const struct declaration *declaration = choice->entry->declaration;
	struct excuse *excuse = ARENA_NEW(arena, struct excuse);

	*excuse = (struct excuse){
		.state = FINDING_REMEDIATED,
		.reason = arena_copy(arena, span_of(oid_hex(choice->entry->by).text)).p,
		.record = declaration->record ? arena_copy(arena, span_of(declaration->record)).p
					      : NULL,
	};
	finding->excuse = excuse;
	if (choice->weight.is_other_address)
		warn_of_other_address(arena, finding, declaration->person);
}

int declarations_settle(struct dco *dco, const struct declarations *all, const struct oid *commit,
			struct finding *finding)
{
	struct choice choice = { 0 };

	if (!awaits_signers(finding))
		return 0;
	if (choose(dco, all, commit, finding->signers, &choice) < 0)
		return -1;
	/* A source's -x lines are its own, and say nothing of the squash. */
	VEC_EACH(id, finding->signers->picked_from)
		if (!finding->source &&
		    choose_for_original(dco, all, commit, *id, finding->signers, &choice) < 0)
			return -1;
	if (!choice.entry)
		return 0;
	if (choice.weight.fault)
		explain(dco->outcome->arena, finding, &choice);
	else if (!choice.weight.is_other_address || finding->repair != REPAIR_MAILMAP)
		settle(dco->outcome->arena, finding, &choice);
	return 0;
}
