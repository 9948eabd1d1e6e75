#include "commitgate/audit/verify.h"

#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/json.h"

static int print_lines(struct cli *cli, const char *label, const struct lines *lines)
{
	VEC_EACH(line, *lines)
		if (report_line(OS_STDOUT, label, *line, &cli->reports.options, cli->err) < 0)
			return -1;
	return 0;
}

static int print_text(struct cli *cli, const struct verification *result)
{
	const struct tally *summary = &result->summary;
	size_t count = result->difference_count;
	const char *last =
		count ? arena_format(&cli->arena, "the report does not hold: %zu difference%s",
				     count, plural(count))
		      : arena_format(&cli->arena,
				     "the audit's result is '%s', with %zu of %zu commits failed "
				     "and %zu waived",
				     result_names[result->result],
				     summary->by_status[STATUS_FAILED], summary->commits,
				     summary->by_status[STATUS_WAIVED]);

	if (print_lines(cli, count ? "differs" : "audited",
			count ? &result->differences : &result->claims) < 0 ||
	    print_lines(cli, "note", &result->caveats) < 0)
		return -1;
	return report_line(OS_STDOUT, count ? "DIFFERS" : "HOLDS", last, &cli->reports.options,
			   cli->err);
}

static json_t *list_of(struct cli *cli, const struct lines *lines)
{
	json_t *list = json_array();

	VEC_EACH(line, *lines)
		json_array_append_new(list,
				      json_from_span(utf8_repair(&cli->arena, span_of(*line))));
	return list;
}

static int print_json(struct cli *cli, const struct verification *result)
{
	json_t *root = json_pack(
		"{si ss ss so so so}", "version", 1, "result",
		result_names[cli->run.outcome.result], "audit_result", result_names[result->result],
		"audited", list_of(cli, &result->claims), "differences",
		list_of(cli, &result->differences), "notes", list_of(cli, &result->caveats));

	return cli_print(cli, json_finish(root, &cli->arena));
}

int command_verify(struct cli *cli)
{
	enum format format = cli->reports.format;
	struct verification result = { 0 };
	struct span text;
	int status;

	if (format != FORMAT_TEXT && format != FORMAT_JSON) {
		cli->reports.format = FORMAT_TEXT;
		return error_set(cli->err, "usage", "'verify' writes only text or json");
	}
	if (!cli->argument_count) {
		error_set(cli->err, "usage", "no report was given");
		return error_hint(cli->err,
				  "'commitgate audit --report json=audit.json' writes one.");
	}
	if (file_require(&cli->arena, cli->arguments[0], REPORT_SIZE_LIMIT, &text, cli->err) < 0)
		return -1;
	status = verify_report(&result, text, &cli->options, cli->given[FLAG_REPOS], cli->err);
	if (!status) {
		cli->run.outcome.result = result.difference_count ? RESULT_FAIL : RESULT_PASS;
		status =
			format == FORMAT_JSON ? print_json(cli, &result) : print_text(cli, &result);
	}
	verification_release(&result);
	return status;
}
