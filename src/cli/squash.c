#include "cli.h"
#include "commitgate/base/os.h"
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
		if (is_command)
			buf_putc(&out, ' ');
		at_start = c == '\n' || (at_start && utf8_is_space(c));
	}
	return buf_finish(&out, arena);
}

int command_squash(struct cli *cli)
{
	struct report_options options = { .terse = true, .redact = cli->reports.options.redact };
	struct selection *selection = &cli->run.selection;
	struct history history;
	struct commit *squash = ARENA_NEW(&cli->arena, struct commit);

	if (run_select(&cli->run, cli->err) < 0 || run_load_inputs(&cli->run, cli->err) < 0 ||
	    history_read(&history, &cli->arena, cli->run.repo, &selection->range, 0, cli->err) < 0)
		return -1;
	if (draft_squash(&history, &cli->run.inputs.mailmap, selection->pull_request.title,
			 &cli->arena, squash, cli->err) < 0 ||
	    cli_print(cli, forge_is_github()
				   ? without_workflow_commands(squash->message, &cli->arena)
				   : squash->message) < 0)
		return -1;

	selection->context = CONTEXT_COMMIT_MSG;
	selection->message = squash;
	if (judge_selection(&cli->run.outcome, NULL, &cli->options.judge, cli->err) < 0)
		return -1;
	outcome_settle(&cli->run.outcome);
	if (cli->run.outcome.result == RESULT_FAIL)
		report_say("warning", "this message would break the policy", &options);
	return report_write(&cli->run.outcome, FORMAT_TEXT, &options, OS_STDERR, "standard error",
			    cli->err);
}
