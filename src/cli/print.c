#include "cli.h"
#include "commitgate/base/file.h"

int cli_print(struct cli *cli, struct span text)
{
	return file_write_fd(OS_STDOUT, "standard output", text, cli->err);
}

int cli_print_buf(struct cli *cli, struct buf *text)
{
	return cli_print(cli, buf_finish(text, &cli->arena));
}
