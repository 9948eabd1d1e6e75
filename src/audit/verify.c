#include "recheck.h"

static int check_kind(const struct outline *report, struct error *err)
{
	json_t *fields = report->fields;

	if (json_at(fields, "payload") || json_at(fields, "dsseEnvelope")) {
		error_set(err, "invalid-report", "this is a signed envelope");
		return error_hint(err,
				  "Check its signature with the tool that made it. Then verify "
				  "the statement, which is its base64 'payload'.");
	}
	if (!json_is_integer(json_at(fields, "version")) || !text_at(fields, "result"))
		return error_set(err, "invalid-report", "this is not a report of commitgate's");
	if (json_integer_value(json_at(fields, "version")) != 1)
		return error_set(err, "invalid-report", "this report needs a newer commitgate");
	if (says(fields, "result", "error"))
		return error_set(err, "invalid-report",
				 "that run did not finish, so it has no verdict to verify");
	if (!report->text[LONG_REPOSITORIES].p && !says(fields, "range.context", "audit"))
		return error_set(err, "invalid-report",
				 "only the report of an audit can be verified");
	if (!json_is_true(json_at(fields, "options.write_baseline")))
		return 0;
	error_set(err, "invalid-report",
		  "that audit excused all that it found, with --write-baseline");
	return error_hint(err, "Audit again with --baseline, and verify that report.");
}

/* `next` is the first subject that belongs to this report. */
static bool has_subjects(json_t *report, json_t *subjects, size_t *next)
{
	json_t *tips = json_at(report, "range.include");

	for (size_t i = 0; i < json_array_size(tips); i++)
		if (!json_equal(json_array_get(tips, i),
				json_at(json_array_get(subjects, (*next)++), "digest.gitCommit")))
			return false;
	return true;
}

/* What is signed is the subjects, so they must be the tips that the predicate is about. */
static void check_subjects(struct recheck *recheck, json_t *subjects)
{
	struct outline_items parts = { .rest = recheck->report.text[LONG_REPOSITORIES] };
	struct arena scratch = { 0 };
	struct error ignored;
	struct outline part;
	size_t next = 0;
	bool agree = has_subjects(recheck->report.fields, subjects, &next);

	for (; agree && outline_next(&parts); arena_reset(&scratch))
		agree = outline_parse(&part, parts.item, &scratch, &ignored) == 0 &&
			has_subjects(part.fields, subjects, &next);
	arena_release(&scratch);
	if (!agree || next != json_array_size(subjects))
		verification_differs(recheck->result,
				     "the statement's subjects are not the audited tips");
}

static int find_report(struct recheck *recheck, struct span text)
{
	struct arena *arena = &recheck->run.arena;
	struct error *err = recheck->err;
	struct outline file;

	if (span_find_byte(text, '\0'))
		return error_set(err, "invalid-report",
				 "the report holds NUL bytes; save it as UTF-8, not UTF-16");
	if (outline_parse(&file, span_without_bom(text), arena, err) < 0)
		return -1;
	recheck->report = file;
	if (!json_at(file.fields, "_type") && !file.text[LONG_PREDICATE].p)
		return 0;
	if (!says(file.fields, "_type", IN_TOTO_STATEMENT) ||
	    !says(file.fields, "predicateType", IN_TOTO_PREDICATE))
		return error_set(err, "invalid-report",
				 "this statement is not about an audit of commitgate's");
	if (outline_parse(&recheck->report, file.text[LONG_PREDICATE], arena, err) < 0)
		return -1;
	check_subjects(recheck, json_at(file.fields, "subject"));
	return 0;
}

/* 0.1.0 did not record these flags, but their effects show. */
static void infer_listing(struct recheck *recheck)
{
	const struct outline *report = &recheck->report;
	struct outline_items commits = { .rest = report->text[LONG_COMMITS] };

	while (outline_next(&commits))
		;
	recheck->listing.all =
		(json_int_t)commits.count == count_at(report->fields, "summary.commits");
	recheck->listing.redact =
		span_find(report->text[LONG_TOTALS], SPAN("\"" REDACTED "\"")) != NULL;
}

static int choose_listing(struct recheck *recheck)
{
	json_t *options = json_at(recheck->report.fields, "options");
	const char *author = text_at(options, "author");

	recheck->listing.all = json_is_true(json_at(options, "all"));
	recheck->listing.redact = json_is_true(json_at(options, "redact"));
	if (!options)
		infer_listing(recheck);
	recheck->options.judge.keep_all = recheck->listing.all;
	if (recheck->options.author)
		return 0;
	recheck->options.author = author;
	if (!author || !strstr(author, REDACTED))
		return 0;
	error_set(recheck->err, "usage",
		  "the audit was narrowed to an address that the report hides");
	return error_hint(recheck->err, "Give it with --author.");
}

static int recheck_one(struct recheck *recheck)
{
	json_t *report = recheck->report.fields;
	struct run *run = &recheck->run;
	struct error *err = recheck->err;

	if (run_open_repo(run, err) < 0 ||
	    replay_inputs(report, replay_top(run), &recheck->options, &run->arena, err) < 0 ||
	    replay_range(report, run, &recheck->options, recheck->result, err) < 0 ||
	    replay_judging(&recheck->report, run, &recheck->options, recheck->result, err) < 0)
		return -1;
	run_check(run);
	if (run->outcome.result != RESULT_ERROR || error_is_difference(run->outcome.error.code))
		return 0;
	*err = run->outcome.error;
	return -1;
}

static void say_limits(struct verification *result, json_t *report)
{
	if (is_from_other_version(report))
		lines_add(&result->caveats,
			  "commitgate %.*s wrote the report, and its rules may differ. Only the "
			  "verdicts were compared, not the wording, the totals or the policy's "
			  "digest.",
			  BRIEF(span_of(text_at(report, "tool.version"))));
	if (!json_at(report, "inputs"))
		lines_add(&result->caveats,
			  "The report records no inputs, so nothing proves that the policy's "
			  "files, the mailmap or the keys are the ones it used. Give any "
			  "--baseline or --branch that it had.");
}

static int run_again(struct recheck *recheck, struct span text, const char *list)
{
	const struct outline *report = &recheck->report;
	const struct outcome *outcome = &recheck->run.outcome;

	if (find_report(recheck, text) < 0 || check_kind(report, recheck->err) < 0 ||
	    choose_listing(recheck) < 0)
		return -1;
	if (list && !json_at(report->fields, "options.repos"))
		return error_set(recheck->err, "usage", "this report was not made with --repos");
	if ((report->text[LONG_REPOSITORIES].p ? recheck_many(recheck, list)
					       : recheck_one(recheck)) < 0)
		return -1;
	reports_compare(recheck->result, report, outcome, &recheck->listing);
	say_limits(recheck->result, report->fields);
	recheck->result->result = outcome->result;
	recheck->result->summary = outcome->summary;
	return 0;
}

int verify_report(struct verification *result, struct span text, const struct run_options *given,
		  const char *list, struct error *err)
{
	struct recheck recheck = { .result = result, .options = *given, .err = err };
	int status;

	run_init(&recheck.run, &recheck.options);
	status = run_again(&recheck, text, list);
	run_release(&recheck.run);
	return status;
}
