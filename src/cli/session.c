#include <stdio.h>
#include <unistd.h>

#include "cli.h"
#include "commitgate/base/file.h"

int cli_open_repo(struct cli *cli)
{
	cli->repo = cli->selector.repo = repo_open(cli->err);
	return cli->repo ? 0 : -1;
}

int cli_load_inputs(struct cli *cli, const char *root)
{
	struct outcome *outcome = &cli->outcome;

	if (inputs_load(&cli->inputs, &cli->arena, &cli->check.names, cli->repo,
			cli->repo ? repo_work_tree(cli->repo) : root, &cli->selection,
			cli->err) < 0)
		return -1;
	outcome->digest = policy_digest(&cli->inputs.policy, &cli->arena);
	VEC_EACH(note, cli->selection.notes)
		VEC_PUSH(outcome->notes, *note);
	if (cli->inputs.note)
		VEC_PUSH(outcome->notes, cli->inputs.note);
	return 0;
}

static void show_progress(size_t count)
{
	fprintf(stderr, "\rJudging commits: %zu", count);
}

int cli_judge(struct cli *cli)
{
	int status;

	if (cli_load_inputs(cli, NULL) < 0)
		return -1;
	VEC_EACH(proposal, cli->selection.proposals)
		if (cli->given[FLAG_BRANCH])
			proposal->target = cli->given[FLAG_BRANCH];
	if (isatty(STDERR_FILENO) && !cli->report.quiet)
		cli->check.progress = show_progress;
	cli->outcome.commit_url = forge_commit_url(cli->repo, &cli->arena);
	status = check_run(&cli->outcome, cli->repo, &cli->check, cli->err);
	if (cli->check.progress && (status < 0 || cli->outcome.verdicts.n >= PROGRESS_STEP))
		fprintf(stderr, "\r%40s\r", "");
	return status;
}

int cli_select(struct cli *cli, bool whole_history)
{
	if (cli_open_repo(cli) < 0)
		return -1;
	if (!cli->argument_count)
		return select_automatically(&cli->selector);
	return select_revisions(&cli->selector, cli->arguments, cli->argument_count, whole_history);
}

int cli_print(struct cli *cli, struct span text)
{
	return file_write_fd(STDOUT_FILENO, "standard output", text, cli->err);
}

int cli_print_buf(struct cli *cli, struct buf *text)
{
	return cli_print(cli, buf_finish(text, &cli->arena));
}
