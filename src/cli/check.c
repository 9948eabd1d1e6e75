#include "cli.h"
#include "commitgate/base/file.h"

int command_check(struct cli *cli)
{
	struct pull_request *request = &cli->options.entry.pull_request;
	const char *body_file = cli->given[FLAG_PR_BODY_FILE];

	if (body_file &&
	    file_require(&cli->arena, body_file, COMMIT_SIZE_LIMIT, &request->body, cli->err) < 0)
		return -1;
	run_all(&cli->run, &cli->reports);
	return 0;
}
