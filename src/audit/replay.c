#include "replay.h"

#include "commitgate/base/file.h"

/* Reading a pipe or a device could take for ever. */
static const char *locate(const char *name, const char *directory, struct arena *arena,
			  struct error *err)
{
	const char *path = name && directory ? path_join(arena, directory, name) : name;

	if (path && os_kind_followed(path) != FILE_SPECIAL)
		return path;
	error_set(err, "invalid-report", "the report names an input that is not a file");
	return NULL;
}

static const char *locate_policy(json_t *value, const char *directory, struct arena *arena,
				 struct error *err)
{
	const char *name = json_string_value(value);

	return name && policy_is_builtin(name) ? name : locate(name, directory, arena, err);
}

int replay_base_policy(json_t *report, const char *directory, struct run_options *options,
		       struct arena *arena, struct error *err)
{
	json_t *name = json_at(report, "options.base_policy");

	if (!name || options->inputs.base_policy)
		return 0;
	options->inputs.base_policy = locate_policy(name, directory, arena, err);
	return options->inputs.base_policy ? 0 : -1;
}

/* 0.1.0 recorded the policy that it used, but not whether that was named or found. */
static json_t *named_policies(json_t *report)
{
	return json_at(report, json_at(report, "options") ? "options.policies" : "policy.sources");
}

int replay_inputs(json_t *report, const char *directory, struct run_options *options,
		  struct arena *arena, struct error *err)
{
	struct input_names *names = &options->inputs;
	json_t *policies = named_policies(report);
	size_t count = names->policies.n ? 0 : json_array_size(policies);

	if (count)
		names->policies.at = ARENA_ARRAY(arena, const char *, count);
	for (size_t i = 0; i < count; i++) {
		const char *name =
			locate_policy(json_array_get(policies, i), directory, arena, err);

		if (!name)
			return -1;
		names->policies.at[names->policies.n++] = name;
	}
	if (!names->baseline && json_at(report, "options.baseline") &&
	    !(names->baseline = locate(text_at(report, "options.baseline"), directory, arena, err)))
		return -1;
	return replay_base_policy(report, directory, options, arena, err);
}

static bool read_id(json_t *value, struct oid *id)
{
	return oid_parse(id, span_of(json_string_value(value)));
}

static bool has_commit(struct repo *repo, const struct oid *id)
{
	struct error ignored;
	struct oid unused;

	return repo_resolve(repo, oid_hex(id).text, &unused, &ignored) == 0;
}

/* A commit that no ref leads to was never published, or has been withdrawn. */
static int is_kept(struct repo *repo, const struct oid *id, struct error *err)
{
	static const char *const globs[] = { "refs/heads/*", "refs/remotes/*", "refs/*" };
	struct oid_list tips = { 0 };
	struct oid head;
	int found = 0;

	if (!has_commit(repo, id))
		return 0;
	if (repo_ref(repo, "HEAD", &head))
		VEC_PUSH(tips, head);
	for (size_t i = 0; !found && i < COUNT_OF(globs); i++, tips.n = 0) {
		if (repo_ref_tips(repo, globs[i], &tips, err) < 0)
			found = -1;
		else if (tips.n)
			found = oid_list_has(&tips, id) ? 1 : range_reaches(repo, &tips, id, err);
	}
	VEC_RELEASE(tips);
	return found;
}

/* Adds the ids of a field as revisions. They are parsed, so that no other text reaches git. */
static int add_revisions(json_t *report, const char *field, const char *mark, struct run *run,
			 char **revisions, size_t *count, struct error *err)
{
	const char *name = text_at(report, "repository.name");
	json_t *ids = json_at(report, field);
	struct oid id;

	for (size_t i = 0; i < json_array_size(ids); i++) {
		if (!read_id(json_array_get(ids, i), &id))
			return report_is_malformed(err, field);
		if (!has_commit(run->repo, &id)) {
			error_set(err, "unknown-revision",
				  "this repository lacks the audited commit %s", oid_hex(&id).text);
			return error_hint(
				err, "Run this in a full clone of %.*s, after 'git fetch --tags'.",
				BRIEF(span_of(name ? name : "the audited repository")));
		}
		revisions[(*count)++] =
			(char *)arena_format(&run->arena, "%s%s", mark, oid_hex(&id).text);
	}
	return 0;
}

static bool is_revision_byte(char c)
{
	return ascii_is_alnum(c) || (c & 0x80) || (c && strchr("._-+/@^~! ", c));
}

static bool is_name_byte(char c)
{
	return c != '^' && c != '~' && c != ' ';
}

/* Whether each name in a range such as "v1..v2~1" is a tag or an id, which should not move. */
static bool names_are_fixed(struct run *run, struct span rest)
{
	struct oid unused;

	while (rest.n) {
		struct span name = span_while(rest, is_name_byte);
		const char *dots = span_find(name, SPAN(".."));

		if (dots)
			name = span_between(name.p, dots);
		rest = span_skip(rest, name.n);
		if (!span_eat(&rest, SPAN("...")) && !span_eat(&rest, SPAN("..")))
			rest = span_skip(rest, 1);
		if (dots && (!name.n || !rest.n))
			return false;
		span_eat(&name, SPAN("refs/"));
		span_eat(&name, SPAN("tags/"));
		if (name.n && !oid_could_abbreviate(name) && !span_equal(name, SPAN("!")) &&
		    !repo_ref(run->repo,
			      arena_format(&run->arena, "refs/tags/%.*s", SPAN_ARG(name)), &unused))
			return false;
	}
	return true;
}

static int parse_description(struct run *run, struct span text, struct range *range)
{
	char **words = ARENA_ARRAY(&run->arena, char *, text.n / 2 + 1);
	struct range_spelling unused;
	struct error ignored;
	struct span word;
	size_t count = 0;

	if (!text.n || span_while(text, is_revision_byte).n < text.n)
		return -1;
	while (span_next_word(&text, &word)) {
		if (word.p[0] == '-')
			return -1;
		words[count++] = (char *)arena_copy(&run->arena, word).p;
	}
	return count ? range_parse(range, run->repo, words, count, &unused, &ignored) : -1;
}

static bool lists_exactly(json_t *listed, const struct oid_list *ids)
{
	struct oid id;

	for (size_t i = 0; i < ids->n; i++)
		if (!read_id(json_array_get(listed, i), &id) || !oid_equal(&id, &ids->at[i]))
			return false;
	return json_array_size(listed) == ids->n;
}

static bool is_range(json_t *report, const struct range *range)
{
	return lists_exactly(json_at(report, "range.include"), &range->include) &&
	       lists_exactly(json_at(report, "range.exclude"), &range->exclude);
}

/* A reader goes by "v1.0..v1.1", so those names must still mean the commits that were audited. */
static void check_description(json_t *report, struct run *run, struct verification *result)
{
	struct span text = span_of(text_at(report, "range.description"));
	struct range range = { 0 };
	bool is_resolved = parse_description(run, text, &range) == 0;
	bool agrees = is_resolved && is_range(report, &range);

	range_release(&range);
	if (agrees)
		return;
	if (text.n && names_are_fixed(run, text))
		verification_differs(
			result, "the range %.*s is not the commits that the report lists for it",
			BRIEF(text));
	else
		lines_add(&result->caveats, "'%.*s' %s. The audited commits were found by id.",
			  BRIEF(text),
			  is_resolved ? "means other commits now" : "cannot be resolved here");
}

static int pin_policy(json_t *report, struct run *run, struct run_options *options,
		      struct verification *result, struct error *err)
{
	struct oid revision;
	int kept;

	if (options->inputs.policy_ref || !json_at(report, "policy.revision"))
		return 0;
	if (!read_id(json_at(report, "policy.revision"), &revision))
		return report_is_malformed(err, "policy.revision");
	if ((kept = is_kept(run->repo, &revision, err)) > 0)
		options->inputs.policy_ref =
			arena_copy(&run->arena, span_of(oid_hex(&revision).text)).p;
	else if (!kept)
		verification_differs(result,
				     "the policy was read from %s, which no ref here leads to",
				     oid_short(&revision).text);
	return kept < 0 ? -1 : 0;
}

int replay_range(json_t *report, struct run *run, struct run_options *options,
		 struct verification *result, struct error *err)
{
	size_t tips = json_array_size(json_at(report, "range.include")), count = 0;
	char **revisions = ARENA_ARRAY(&run->arena, char *,
				       tips + json_array_size(json_at(report, "range.exclude")));

	if (!tips)
		return report_is_malformed(err, "range.include");
	if (add_revisions(report, "range.include", "", run, revisions, &count, err) < 0 ||
	    add_revisions(report, "range.exclude", "^", run, revisions, &count, err) < 0)
		return -1;
	options->entry = (struct entry){
		.kind = ENTRY_AUDIT,
		.revisions = revisions,
		.revision_count = count,
		.first_parent = json_is_true(json_at(report, "range.first_parent")),
		.since = json_integer_value(json_at(report, "range.since")),
		.target = options->entry.target ? options->entry.target
						: text_at(report, "options.branch"),
		.ignores_event = true,
	};
	check_description(report, run, result);
	return pin_policy(report, run, options, result, err);
}

/* The commits that settled a finding, each once. */
static void list_remediations(const struct outline *report, struct map *ids)
{
	struct outline_items commits = { .rest = report->text[LONG_COMMITS] };
	struct arena scratch = { 0 };

	for (; outline_next(&commits); arena_reset(&scratch)) {
		json_t *settled = json_at(outline_value(commits.item, &scratch), "remediations");

		for (size_t i = 0; i < json_array_size(settled); i++)
			map_put(ids, span_of(text_at(json_array_get(settled, i), "by")));
	}
	arena_release(&scratch);
}

/* Moves the ids that a ref leads to into `kept`. Returns how many are lost, or -1. */
static int keep_published(const struct map *ids, struct run *run, struct map *kept,
			  struct verification *result, struct error *err)
{
	int lost = 0;

	VEC_EACH(entry, *ids) {
		struct oid id;
		int found = oid_parse(&id, entry->key) ? is_kept(run->repo, &id, err)
						       : report_is_malformed(err, "remediations");

		if (found < 0)
			return -1;
		if (found)
			map_put(kept, entry->key);
		else if (!lost++)
			lines_add(&result->caveats,
				  "The audit read sign-offs from %s, which no ref here leads to.",
				  oid_short(&id).text);
	}
	return lost;
}

/* What the auditor had checked out may never have been pushed, though its remediations were. */
static int pin_remediations(const struct outline *report, struct run *run, struct dco_options *dco,
			    struct verification *result, struct error *err)
{
	json_t *listed = json_at(report->fields, "options.remediations_from");
	struct map tips = { .arena = &run->arena }, settling = tips, kept = tips;
	int lost;

	for (size_t i = 0; i < json_array_size(listed); i++)
		map_put(&tips, span_of(json_string_value(json_array_get(listed, i))));
	if ((lost = keep_published(&tips, run, &kept, result, err)) > 0) {
		list_remediations(report, &settling);
		lost = keep_published(&settling, run, &kept, result, err);
	}
	dco->only_from = true;
	dco->from.at = ARENA_ARRAY(&run->arena, const char *, kept.n);
	dco->from.n = 0;
	VEC_EACH(entry, kept)
		dco->from.at[dco->from.n++] = entry->key.p;
	return lost < 0 ? -1 : 0;
}

int replay_judging(const struct outline *report, struct run *run, struct run_options *options,
		   struct verification *result, struct error *err)
{
	options->strict = run->outcome.strict =
		json_is_true(json_at(report->fields, "policy.strict"));
	options->dco.sources = options->judge.keep_requests =
		json_at(report->fields, "sources") != NULL;
	options->entry.first_parent = json_is_true(json_at(report->fields, "range.first_parent"));
	return pin_remediations(report, run, &options->dco, result, err);
}
