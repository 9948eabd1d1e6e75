/* Sends one outcome to all the places that were asked for, so that they agree. */
#include "commitgate/base/file.h"
#include "formats.h"

void report_error(const struct error *err, const struct report_options *options)
{
	report_say("error", err->message, options);
	if (err->hint[0])
		report_say("hint", err->hint, options);
}

static void report_part_errors(const struct outcome *outcome, const struct report_options *options)
{
	VEC_EACH(entry, *outcome->parts) {
		const struct part *part = *entry;
		struct error err;

		if (part->result != RESULT_ERROR)
			continue;
		error_set(&err, part->error_code, "%s: %s", part->repository.path, part->error);
		error_hint(&err, "%s", part->hint);
		report_error(&err, options);
	}
}

/* Replaces the file with a whole report, or leaves it as it was. */
static int replace_file(const struct outcome *outcome, const struct destination *to,
			struct error *err)
{
	struct file_draft draft;

	if (file_draft_open(&draft, outcome->arena, to->path, 0, err) < 0)
		return -1;
	return file_draft_close(
		&draft, 0, report_write(outcome, to->format, &to->options, draft.fd, to->path, err),
		err);
}

/* What the file holds already counts toward its size limit. */
static int append_to_file(const struct outcome *outcome, struct destination *to, struct error *err)
{
	int fd = file_open_to_append(to->path, err), status;
	size_t *limit = &to->options.size_limit, used;

	if (fd < 0)
		return error_prefix(err, "the job summary: ");
	used = os_size(fd);
	*limit = used >= *limit ? 1 : *limit - used;
	status = report_write(outcome, to->format, &to->options, fd, to->path, err);
	os_close(fd);
	return status;
}

static int write_files(const struct outcome *outcome, const struct report_plan *plan,
		       struct error *err)
{
	int status = 0;

	for (size_t i = 1; i < destination_count(plan); i++) {
		struct destination to = destination_at(plan, i);

		if (!to.options.size_limit)
			status |= replace_file(outcome, &to, err);
		else if (!status)
			status = append_to_file(outcome, &to, err);
	}
	return status;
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
	struct destination out = destination_at(plan, 0);
	struct error err;

	if (outcome->parts)
		report_part_errors(outcome, &out.options);
	if (outcome->result == RESULT_ERROR)
		report_error(&outcome->error, &out.options);
	if (!plan->to_stdout)
		return;
	if (write_files(outcome, plan, &err) < 0)
		fail(outcome, plan, &err);
	memory_set_last_words(NULL);
	if (report_write(outcome, out.format, &out.options, OS_STDOUT, "standard output", &err) < 0)
		fail(outcome, plan, &err);
}
