#include "people.h"

#include "commitgate/base/path.h"
#include "commitgate/base/process.h"
#include "commitgate/outcome/totals.h"
#include "commitgate/rules/signers.h"
#include "formats.h"

static struct person_findings *find_or_add(struct people *people, const struct outcome *outcome,
					   const struct person *who, struct arena *scratch)
{
	struct arena *arena = &people->arena;
	struct map_entry *entry = map_put(&people->by_key, person_key(scratch, who->mapped));
	struct person_findings *person = entry->value;

	if (!person) {
		entry->value = person = ARENA_NEW(arena, struct person_findings);
		person->tally.name = arena_copy(arena, who->mapped.name).p;
		person->tally.email = arena_copy(arena, who->mapped.email).p;
		VEC_PUSH(*people, person);
	}
	/* The totals know the usual name, unless all of the person's commits are behind squashes.
	 */
	if (who->tally) {
		person->tally.name = outcome->totals[BY_AUTHOR].at[who->tally->row].name;
		person->tally.email = outcome->totals[BY_AUTHOR].at[who->tally->row].email;
	}
	return person;
}

int people_compare(const struct tally *a, const struct tally *b)
{
	int order = strcmp(a->name, b->name);

	if (a->errors != b->errors)
		return a->errors > b->errors ? -1 : 1;
	if (a->warnings != b->warnings)
		return a->warnings > b->warnings ? -1 : 1;
	return order ? order : strcmp(a->email, b->email);
}

static int compare_entries(const void *left, const void *right)
{
	const struct person_findings *const *a = left, *const *b = right;

	return people_compare(&(*a)->tally, &(*b)->tally);
}

void people_gather(struct people *people, const struct outcome *outcome)
{
	struct person_findings **by_row =
		ARENA_ARRAY(&people->arena, struct person_findings *, outcome->totals[BY_AUTHOR].n);
	struct arena scratch = { 0 };

	people->by_key.arena = &people->arena;
	for (struct cursor at = { 0 }; cursor_next(&at, outcome); arena_reset(&scratch)) {
		struct person_findings *person;
		struct person who;

		if (!at.verdict || finding_state(at.finding) != FINDING_OPEN)
			continue;
		who = person_to_ask(at.verdict, at.finding, &scratch);
		/* Most people have a row in the totals, which is quicker to find than their key. */
		person = who.tally ? by_row[who.tally->row] : NULL;
		if (!person)
			person = find_or_add(people, outcome, &who, &scratch);
		if (who.tally)
			by_row[who.tally->row] = person;
		tally_add_finding(&person->tally, at.finding);
		/* A sign-off under another address is drafted again only where warnings fail. */
		if (finding_takes_remediation(at.finding) &&
		    (at.finding->repair != REPAIR_MAILMAP || outcome->strict))
			person->remediable++;
		VEC_PUSH(person->findings, (struct open_finding){ at.verdict, at.finding });
	}
	arena_release(&scratch);
	VEC_SORT(*people, compare_entries);
	for (size_t i = 0; i < people->n; i++)
		people->at[i]->tally.row = i;
}

void people_release(struct people *people)
{
	VEC_EACH(person, *people)
		VEC_RELEASE((*person)->findings);
	VEC_RELEASE(*people);
	arena_release(&people->arena);
}

size_t people_index(const struct people *people, struct writer *writer,
		    const struct verdict *verdict, const struct finding *finding)
{
	struct person who = person_to_ask(verdict, finding, &writer->scratch);
	const struct person_findings *person =
		map_get(&people->by_key, person_key(&writer->scratch, who.mapped));

	return person->tally.row;
}

static void add_flag(struct writer *writer, struct buf *command, const char *flag,
		     const char *value)
{
	buf_format(command, " %s %s", flag, shell_quote(&writer->scratch, span_of(value)));
}

const char *say_command(struct writer *writer, const struct person_findings *person)
{
	const struct outcome *outcome = writer->outcome;
	const struct request *request = &outcome->request;
	const struct range *range = &outcome->selection->range;
	const char *author = person->tally.email[0] ? person->tally.email : person->tally.name;
	struct buf command = { 0 };

	if (!person->remediable)
		return NULL;
	buf_puts(&command, "commitgate remediate");
	/* A file outside the repository is on the auditor's machine alone. */
	for (size_t i = 0; i < request->policy_count; i++)
		if (!path_is_absolute(request->policies[i]))
			add_flag(writer, &command, "--policy", request->policies[i]);
	if (request->base_policy && !path_is_absolute(request->base_policy))
		add_flag(writer, &command, "--base-policy", request->base_policy);
	if (outcome->strict)
		buf_puts(&command, " --strict");
	if (outcome->sources.wanted)
		buf_puts(&command, " --sources");
	if (range->first_parent)
		buf_puts(&command, " --first-parent");
	add_flag(writer, &command, "--author",
		 writer->options->redact ? person->tally.name : author);
	/* Not "^BASE", which some shells take for a pattern. */
	VEC_EACH(base, range->exclude)
		buf_format(&command, " %s..%s", oid_short(base).text,
			   oid_short(&range->include.at[0]).text);
	for (size_t i = range->exclude.n ? 1 : 0; i < range->include.n; i++)
		buf_format(&command, " %s", oid_short(&range->include.at[i]).text);
	buf_puts(&command, " | git commit --only --allow-empty -F -");
	return buf_finish(&command, &writer->scratch).p;
}
