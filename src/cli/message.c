#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/process.h"
#include "commitgate/forge/pending.h"

static bool has_branch_condition(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (override->when.branch.n)
			return true;
	return false;
}

int run_message(struct cli *cli)
{
	struct pending *pending = ARENA_NEW(&cli->arena, struct pending);
	const char *path, *branch = cli->given[FLAG_BRANCH];
	struct commit commit;
	struct span text;
	bool from_file;

	cli->selection.context = CONTEXT_COMMIT_MSG;
	if (!cli->argument_count)
		return error_set(cli->err, "usage",
				 "'message' needs a file, or '-' for standard input");
	path = cli->arguments[0];
	from_file = strcmp(path, "-") != 0;
	cli->selection.chosen_by = "message";
	cli->selection.description = from_file ? path : "standard input";

	if (file_require(&cli->arena, path, COMMIT_SIZE_LIMIT, &text, cli->err) < 0 ||
	    pending_open(pending, &cli->arena, cli->err) < 0 ||
	    (cli->given[FLAG_POLICY_REF] && cli_open_repo(cli) < 0) ||
	    cli_load_inputs(cli, pending->root) < 0)
		return -1;
	if (!branch && has_branch_condition(&cli->inputs.policy) &&
	    pending_branch(pending, &branch, cli->err) < 0)
		return -1;
	if (pending_commit(pending, text, from_file, &commit, cli->err) < 0 ||
	    check_message(&cli->outcome, &commit, branch, &pending_host, pending, cli->err) < 0)
		return -1;
	if (from_file && cli->outcome.result == RESULT_FAIL)
		VEC_PUSH(cli->outcome.advice,
			 (struct advice){ .text = "Your message is still there. To edit it and try "
						  "again, with any flags that you used:",
					  .command = arena_format(
						  &cli->arena, "git commit --edit --file %s",
						  shell_quote(&cli->arena, span_of(path))) });
	return 0;
}
