#include "commitgate/fix/fix.h"

#include "cli.h"

int command_fix(struct cli *cli)
{
	struct fix_options options = { .signoff = cli->given[FLAG_SIGNOFF],
				       .edit = cli->given[FLAG_EDIT],
				       .dry_run = cli->given[FLAG_DRY_RUN] };

	cli->reports.options.terse = false;
	fix_branch(&cli->run, &options, &cli->reports);
	return 0;
}
