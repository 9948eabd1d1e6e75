/* Sends one outcome to all the places that were asked for, so that they agree. */
#include <unistd.h>

#include "commitgate/base/file.h"
#include "commitgate/report/report.h"

void report_error(const struct error *err, const struct report_options *options)
{
	report_say("error", err->message, options);
	if (err->hint[0])
		report_say("hint", err->hint, options);
}

static int write_files(const struct outcome *outcome, const struct report_plan *plan,
		       struct error *err)
{
	struct report_options options = { .all = plan->options.all,
					  .redact = plan->options.redact };
	const char *summary =
		plan->format == FORMAT_GITHUB ? environment("GITHUB_STEP_SUMMARY") : NULL;
	int status = 0;

	VEC_EACH(file, plan->files)
		status |= report_write_file(outcome, file->format, &options, file->path, err);
	return status || !summary ? status
				  : report_write_job_summary(outcome, &options, summary, err);
}

/* The files that could be written must not go on saying that the run passed. */
static void fail(struct outcome *outcome, const struct report_plan *plan, struct error *err)
{
	outcome_fail(outcome, err);
	report_error(err, &plan->options);
	write_files(outcome, plan, err);
}

void report_deliver(struct outcome *outcome, const struct report_plan *plan)
{
	struct report_options options = plan->options;
	struct error err;

	if (outcome->result == RESULT_ERROR)
		report_error(&outcome->error, &options);
	if (!plan->to_stdout)
		return;
	if (write_files(outcome, plan, &err) < 0)
		fail(outcome, plan, &err);
	memory_set_last_words(NULL);
	options.error_said = true;
	if (report_write(outcome, plan->format, &options, STDOUT_FILENO, "standard output", &err) <
	    0)
		fail(outcome, plan, &err);
}
