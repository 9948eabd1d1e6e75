#include <unistd.h>

#include "cli.h"
#include "commitgate/draft/draft.h"

/* In a GitHub Actions log, "::" at the start of a line and "##[" anywhere are commands. */
static struct span without_workflow_commands(struct span text, struct arena *arena)
{
	struct buf out = { 0 };
	bool at_start = true;

	while (text.n) {
		bool is_command = (at_start && span_starts(text, SPAN("::"))) ||
				  span_starts(text, SPAN("##["));
		int32_t c = utf8_next(&text);

		utf8_put(&out, c);
		buf_repeat(&out, ' ', is_command);
		at_start = c == '\n' || (at_start && utf8_is_space(c));
	}
	return buf_finish(&out, arena);
}

int run_squash(struct cli *cli)
{
	struct report_options options = { .terse = true, .redact = cli->report.redact };
	struct selection *selection = &cli->selection;
	struct history history;
	struct commit squash;

	if (cli_select(cli, false) < 0 || cli_load_inputs(cli, NULL) < 0 ||
	    history_read(&history, &cli->arena, cli->repo, &selection->range, 0, cli->err) < 0)
		return -1;
	if (cli->given[FLAG_PR_TITLE])
		selection->pull_request.title = span_of(cli->given[FLAG_PR_TITLE]);
	if (draft_squash(&history, &cli->inputs.mailmap, selection->pull_request.title, &cli->arena,
			 &squash, cli->err) < 0 ||
	    cli_print(cli, forge_is_github()
				   ? without_workflow_commands(squash.message, &cli->arena)
				   : squash.message) < 0)
		return -1;

	selection->context = CONTEXT_COMMIT_MSG;
	if (check_message(&cli->outcome, &squash, selection->proposals.at[0].target, &no_repository,
			  NULL, cli->err) < 0)
		return -1;
	if (cli->outcome.result == RESULT_FAIL)
		report_say("warning", "this message would break the policy", &options);
	return report_write(&cli->outcome, FORMAT_TEXT, &options, STDERR_FILENO, "standard error",
			    cli->err);
}
