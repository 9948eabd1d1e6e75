#include "commitgate/audit/verify.h"

#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/json.h"

static int print_lines(struct cli *cli, const char *label, const char *const *lines, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (report_line(OS_STDOUT, label, lines[i], &cli->reports.options, cli->err) < 0)
			return -1;
	return 0;
}

static int print_text(struct cli *cli, const struct verification *result)
{
	size_t count = result->difference_count;
	const char *last =
		count ? arena_format(&cli->arena, "the report does not hold: %zu difference%s",
				     count, plural(count))
		      : result->verdict;

	if (print_lines(cli, "audited", result->claims.at, result->claims.n) < 0 ||
	    print_lines(cli, "differs", result->differences.at, result->differences.n) < 0 ||
	    print_lines(cli, "note", result->caveats.at, result->caveats.n) < 0)
		return -1;
	return print_lines(cli, count ? "DIFFERS" : "HOLDS", &last, 1);
}

static json_t *list_of(struct arena *arena, const char *const *texts, size_t count)
{
	json_t *list = json_array();

	for (size_t i = 0; i < count; i++)
		json_array_append_new(list, json_from_span(utf8_repair(arena, span_of(texts[i]))));
	return list;
}

static int print_json(struct cli *cli, const struct verification *result)
{
	struct arena *arena = &cli->arena;
	json_t *root = json_pack("{si ss so so so}", "version", 1, "result",
				 result_names[cli->run.outcome.result], "audited",
				 list_of(arena, result->claims.at, result->claims.n), "differences",
				 list_of(arena, result->differences.at, result->differences.n),
				 "notes", list_of(arena, result->caveats.at, result->caveats.n));

	return cli_print(cli, json_finish(root, arena));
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
