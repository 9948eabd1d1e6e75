#include "cli.h"
#include "commitgate/base/file.h"

int run_check(struct cli *cli)
{
	struct pull_request *request = &cli->selection.pull_request;
	const char *body_file = cli->given[FLAG_PR_BODY_FILE];

	if (cli_select(cli, false) < 0 || (cli->argument_count && !cli->given[FLAG_POLICY_REF] &&
					   select_event_base(&cli->selector) < 0))
		return -1;
	if (cli->given[FLAG_PR_TITLE])
		request->title = span_of(cli->given[FLAG_PR_TITLE]);
	if (body_file &&
	    file_require(&cli->arena, body_file, COMMIT_SIZE_LIMIT, &request->body, cli->err) < 0)
		return -1;
	return cli_judge(cli);
}
