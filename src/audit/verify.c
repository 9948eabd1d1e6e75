#include "commitgate/audit/many.h"
#include "commitgate/base/file.h"
#include "replay.h"

/* One repository of a report of several. Only the thread that audits it changes `result`. */
struct reported {
	json_t *report;
	struct verification result;
};

struct replay {
	json_t *report;
	struct verification *result;
	struct run_options options;
	struct report_plan plan;
	struct run run;
	struct error *err;

	struct many many;
	struct reported *parts;
	struct map by_place; /* From a place in the list and a path, to one of `parts`. */
};

static json_t *parse(struct span text, struct error *err)
{
	json_error_t problem;
	json_t *root;

	text = span_without_bom(text);
	if (span_find_byte(text, '\0')) {
		error_set(err, "invalid-report",
			  "the report holds NUL bytes; save it as UTF-8, not UTF-16");
		return NULL;
	}
	if ((root = json_loadb(text.p ? text.p : "", text.n, JSON_REJECT_DUPLICATES, &problem)))
		return root;
	error_set(err, "invalid-report", "the report is not JSON: line %d: %s", problem.line,
		  problem.text);
	error_hint(err, "Give a report that 'commitgate audit' wrote as json or in-toto.");
	return NULL;
}

static bool says(json_t *report, const char *path, const char *text)
{
	return span_equal(span_of(text_at(report, path)), span_of(text));
}

/* The reports of each repository, or the report itself if it is about one. */
static size_t part_count(json_t *report)
{
	return json_at(report, "repositories") ? json_array_size(json_at(report, "repositories"))
					       : 1;
}

static json_t *part_at(json_t *report, size_t index)
{
	json_t *parts = json_at(report, "repositories");

	return parts ? json_array_get(parts, index) : report;
}

static int check_kind(json_t *report, struct error *err)
{
	if (json_at(report, "payload") || json_at(report, "dsseEnvelope")) {
		error_set(err, "invalid-report", "this is a signed envelope");
		return error_hint(err,
				  "Check its signature with the tool that made it. Then verify "
				  "the statement, which is its base64 'payload'.");
	}
	if (!json_is_integer(json_at(report, "version")) || !text_at(report, "result"))
		return error_set(err, "invalid-report", "this is not a report of commitgate's");
	if (json_integer_value(json_at(report, "version")) != 1)
		return error_set(err, "invalid-report", "this report needs a newer commitgate");
	if (says(report, "result", "error"))
		return error_set(err, "invalid-report",
				 "that run did not finish, so it has no verdict to verify");
	if (!says(part_at(report, 0), "range.context", "audit"))
		return error_set(err, "invalid-report",
				 "only the report of an audit can be verified");
	if (!json_is_true(json_at(report, "options.write_baseline")))
		return 0;
	error_set(err, "invalid-report",
		  "that audit excused all that it found, with --write-baseline");
	return error_hint(err, "Audit again with --baseline, and verify that report.");
}

/* What is signed is the subjects, so they must be the tips that the predicate is about. */
static void check_subjects(json_t *statement, json_t *report, struct verification *result)
{
	json_t *subjects = json_at(statement, "subject");
	bool agree = true;
	size_t count = 0;

	for (size_t i = 0; i < part_count(report); i++) {
		json_t *tips = json_at(part_at(report, i), "range.include");

		for (size_t j = 0; j < json_array_size(tips); j++)
			if (!json_equal(
				    json_array_get(tips, j),
				    json_at(json_array_get(subjects, count++), "digest.gitCommit")))
				agree = false;
	}
	if (!agree || count != json_array_size(subjects))
		verification_differs(result, "the statement's subjects are not the audited tips");
}

static json_t *find_report(json_t *root, struct verification *result, struct error *err)
{
	json_t *report = json_at(root, "predicate");

	if (!json_at(root, "_type"))
		return root;
	if (!says(root, "_type", IN_TOTO_STATEMENT) ||
	    !says(root, "predicateType", IN_TOTO_PREDICATE) || !report) {
		error_set(err, "invalid-report",
			  "this statement is not about an audit of commitgate's");
		return NULL;
	}
	check_subjects(root, report, result);
	return report;
}

/* 0.1.0 did not record these flags, but their effects show. */
static int choose_listing(struct replay *replay, struct span text)
{
	json_t *report = replay->report;
	struct report_options *listing = &replay->plan.options;
	const char *author = text_at(report, "options.author");

	if (json_at(report, "options")) {
		listing->all = json_is_true(json_at(report, "options.all"));
		listing->redact = json_is_true(json_at(report, "options.redact"));
	} else {
		listing->all = (json_int_t)json_array_size(json_at(report, "commits")) ==
			       json_integer_value(json_at(report, "summary.commits"));
		listing->redact = span_find(text, SPAN("\"email\": \"" REDACTED "\"")) != NULL;
	}
	replay->options.judge.keep_all = listing->all;
	if (replay->options.author)
		return 0;
	replay->options.author = author;
	if (!author || !strstr(author, REDACTED))
		return 0;
	error_set(replay->err, "usage",
		  "the audit was narrowed to an address that the report hides");
	return error_hint(replay->err, "Give it with --author.");
}

static const char *top_of(struct run *run)
{
	return repo_work_tree(run->repo) ? repo_work_tree(run->repo) : "";
}

/* An input that has become unusable is a difference. Any other error leaves the question open. */
static bool is_difference(const char *code)
{
	return !strcmp(code, "invalid-policy") || !strcmp(code, "invalid-baseline");
}

static int replay_one(struct replay *replay)
{
	struct run *run = &replay->run;
	struct error *err = replay->err;

	if (run_open_repo(run, err) < 0 ||
	    replay_inputs(replay->report, top_of(run), &replay->options, &run->arena, err) < 0 ||
	    replay_range(replay->report, run, &replay->options, replay->result, err) < 0 ||
	    replay_judging(replay->report, run, &replay->options, replay->result, err) < 0)
		return -1;
	run_check(run);
	if (run->outcome.result != RESULT_ERROR || is_difference(run->outcome.error.code))
		return 0;
	*err = run->outcome.error;
	return -1;
}

static struct span place_key(struct arena *arena, size_t listed, const char *path)
{
	return span_of(arena_format(arena, "%zu %s", listed, path));
}

/* Submodules are found again from their pins, which shows that the report leaves none out. */
static int prepare_part(void *context, size_t listed, struct run *run, struct run_options *options,
			struct error *err)
{
	struct replay *replay = context;
	struct reported *part =
		map_get(&replay->by_place, place_key(&run->arena, listed, options->path));

	if (!part)
		return 0;
	if (!strcmp(options->path, replay->many.list.at[listed].path) &&
	    replay_range(part->report, run, options, &part->result, err) < 0)
		return -1;
	if (replay_base_policy(part->report, top_of(run), options, &run->arena, err) < 0)
		return -1;
	return replay_judging(part->report, run, options, &part->result, err);
}

static int list_parts(struct replay *replay)
{
	struct listed_repositories *list = &replay->many.list;
	struct arena *arena = &replay->run.arena;
	bool has_list = json_at(replay->report, "options.repos") != NULL;

	replay->by_place.arena = arena;
	replay->parts = ARENA_ARRAY(arena, struct reported, part_count(replay->report));
	for (size_t i = 0; i < part_count(replay->report); i++) {
		json_t *report = replay->parts[i].report = part_at(replay->report, i);
		const char *path = text_at(report, "repository.path");

		if (!path)
			return report_is_malformed(replay->err, "repository.path");
		if (!i || (has_list && !says(report, "range.chosen_by", CHOSEN_BY_PIN)))
			VEC_PUSH(*list,
				 (struct listed_repository){ .path = path,
							     .directory = has_list ? path : NULL });
		map_put(&replay->by_place, place_key(arena, list->n - 1, path))->value =
			&replay->parts[i];
	}
	return 0;
}

/* Whether the report has the repository at this place of the list, with those revisions. */
static bool is_reported(struct replay *replay, size_t index, const struct listed_repository *listed)
{
	const struct reported *part =
		map_get(&replay->by_place, place_key(&replay->run.arena, index, listed->path));
	struct span range = span_of(part ? text_at(part->report, "range.description") : NULL);
	struct buf typed = { 0 };
	bool is_same;

	for (size_t i = 0; i < listed->revision_count; i++)
		buf_join(&typed, " ", span_of(listed->revisions[i]));
	is_same = part && (says(part->report, "range.chosen_by", "since-tag")
				   ? span_ends(range, buf_span(&typed))
				   : span_equal(range, typed.n ? buf_span(&typed) : SPAN("HEAD")));
	buf_release(&typed);
	return is_same;
}

/* The audit's own list shows that no repository was left out. The user's says where they are now.
 */
static int check_list(struct replay *replay, const char *given)
{
	const char *name = text_at(replay->report, "options.repos");
	bool is_here = name && !given && os_kind_followed(name) == FILE_REGULAR;
	struct listed_repositories *reported = &replay->many.list, list = { 0 };
	int status = is_here || given
			     ? list_load(&list, given ? given : name, &replay->run, replay->err)
			     : 0;

	if (!status && given && list.n != reported->n)
		status = error_set(replay->err, "usage",
				   "%s has %zu repositories, and the report %zu", given, list.n,
				   reported->n);
	for (size_t i = 0; !status && i < list.n; i++) {
		if (given)
			reported->at[i].directory = list.at[i].directory;
		else if (!is_reported(replay, i, &list.at[i]))
			verification_differs(replay->result,
					     "%s: the report does not have it as %s lists it",
					     list.at[i].path, name);
	}
	if (!is_here) {
		replay->run.inputs.used.n = 0;
		json_object_set_new(replay->report, "inputs", json_array());
	}
	if (!is_here && name)
		verification_caveat(replay->result,
				    "The list %.*s was not read, so nothing shows that the report "
				    "has all of its repositories.",
				    BRIEF(span_of(name)));
	VEC_RELEASE(list);
	return status;
}

static void gather_parts(struct replay *replay)
{
	for (size_t i = 0; i < part_count(replay->report); i++) {
		struct reported *part = &replay->parts[i];
		const char *path = text_at(part->report, "repository.path");

		VEC_EACH(text, part->result.differences)
			verification_differs(replay->result, "%s: %s", path, *text);
		VEC_EACH(text, part->result.caveats)
			verification_caveat(replay->result, "%s: %s", path, *text);
		verification_release(&part->result);
	}
}

/* With a list, files are named from the current directory; else from the top of the superproject.
 */
static int choose_shared_inputs(struct replay *replay)
{
	struct run *run = &replay->run;

	if (json_at(replay->report, "options.repos"))
		return replay_inputs(replay->report, NULL, &replay->options, &run->arena,
				     replay->err);
	if (run_open_repo(run, replay->err) < 0)
		return -1;
	return replay_inputs(part_at(replay->report, 0), top_of(run), &replay->options, &run->arena,
			     replay->err);
}

static int replay_many(struct replay *replay, const char *list)
{
	const struct outcome *outcome = &replay->run.outcome;

	replay->many.submodules =
		json_is_true(json_at(replay->report, "options.recurse_submodules"));
	replay->many.prepare = prepare_part;
	replay->many.context = replay;
	if (list_parts(replay) < 0 || check_list(replay, list) < 0 ||
	    choose_shared_inputs(replay) < 0)
		return -1;
	many_audit(&replay->many, &replay->run, &replay->plan);
	gather_parts(replay);
	if (!outcome->parts) {
		*replay->err = outcome->error;
		return -1;
	}
	VEC_EACH(entry, *outcome->parts) {
		const struct part *part = *entry;

		if (part->result != RESULT_ERROR || is_difference(part->error_code))
			continue;
		error_set(replay->err, part->error_code, "%s: %s", part->repository.path,
			  part->error);
		return error_hint(replay->err, "%s", part->hint);
	}
	return 0;
}

/* Says what was run, from the new report, since a forged one can hold for a trivial audit. */
static void state_claim(struct verification *result, json_t *then, json_t *now)
{
	json_t *sources = json_at(now, "policy.sources");
	const char *path = text_at(now, "repository.path");
	struct buf out = { 0 };

	buf_format(&out, "%s, %.*s", path ? path : text_at(now, "repository.name"),
		   BRIEF(span_of(text_at(then, "range.description"))));
	buf_puts(&out, json_at(now, "range.first_parent") ? ", first parents only" : "");
	buf_puts(&out, json_at(now, "range.since") ? ", since a date" : "");
	if (text_at(now, "options.author"))
		buf_format(&out, ", only by %s", text_at(now, "options.author"));
	for (size_t i = 0; i < json_array_size(sources); i++)
		buf_format(&out, "%s%s", i ? " and " : ", under ",
			   json_string_value(json_array_get(sources, i)));
	if (text_at(now, "options.baseline"))
		buf_format(&out, ", with the baseline %s", text_at(now, "options.baseline"));
	VEC_PUSH(result->claims, buf_finish(&out, &result->arena).p);
}

static long long count_at(json_t *report, const char *path)
{
	return json_integer_value(json_at(report, path));
}

static void explain(struct verification *result, json_t *then, json_t *now)
{
	const char *head = text_at(then, "repository.head");

	result->verdict = arena_format(
		&result->arena,
		"the audit's result is '%.*s', with %lld of %lld commits failed and %lld waived",
		BRIEF(span_of(text_at(then, "result"))), count_at(then, "summary.failed"),
		count_at(then, "summary.commits"), count_at(then, "summary.waived"));
	for (size_t i = 0; i < part_count(now) && !result->difference_count; i++)
		state_claim(result, part_at(then, i), part_at(now, i));
	if (is_from_other_version(then))
		verification_caveat(result,
				    "commitgate %.*s wrote the report, and its rules may differ. "
				    "Only the verdicts were compared, not the wording, the totals "
				    "or the policy's digest.",
				    BRIEF(span_of(text_at(then, "tool.version"))));
	if (!json_at(then, "inputs"))
		verification_caveat(result,
				    "The report records no inputs, so nothing proves that the "
				    "policy's files, the mailmap or the keys are the ones it used. "
				    "Give any --baseline or --branch that it had.");
	if (result->inputs_differ && head && !says(now, "repository.head", head))
		verification_caveat(result,
				    "The audit ran with %.*s checked out. To read the inputs from "
				    "there, add --policy-ref and that id.",
				    BRIEF(span_of(head)));
	if (count_at(now, "sources.without_ref") > count_at(then, "sources.without_ref"))
		verification_caveat(result,
				    "The audit had refs of pull requests that this clone lacks. "
				    "'commitgate audit --sources' shows how to fetch them.");
}

static int replay_and_compare(struct replay *replay, struct span text, const char *list)
{
	json_t *now;

	if (check_kind(replay->report, replay->err) < 0 || choose_listing(replay, text) < 0)
		return -1;
	if (list && !json_at(replay->report, "options.repos"))
		return error_set(replay->err, "usage", "this report was not made with --repos");
	if ((json_at(replay->report, "repositories") ? replay_many(replay, list)
						     : replay_one(replay)) < 0)
		return -1;
	now = parse(report_json(&replay->run.outcome, &replay->plan.options, &replay->run.arena),
		    replay->err);
	if (!now)
		return -1;
	reports_compare(replay->result, replay->report, now);
	explain(replay->result, replay->report, now);
	json_decref(now);
	return 0;
}

int verify_report(struct verification *result, struct span text, const struct run_options *given,
		  const char *list, struct error *err)
{
	json_t *root = parse(text, err);
	struct replay replay = { .report = root ? find_report(root, result, err) : NULL,
				 .result = result,
				 .options = *given,
				 .plan.format = FORMAT_JSON,
				 .err = err };
	int status;

	run_init(&replay.run, &replay.options);
	status = replay.report ? replay_and_compare(&replay, text, list) : -1;
	run_release(&replay.run);
	VEC_RELEASE(replay.many.list);
	json_decref(root);
	return status;
}
