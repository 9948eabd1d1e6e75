#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/fix/fix.h"

int command_message(struct cli *cli)
{
	struct entry *entry = &cli->options.entry;
	struct message_options options = {
		.fix = cli->given[FLAG_FIX],
		.offer_editor = cli->reports.format == FORMAT_TEXT,
	};
	const char *path;

	cli->run.selection.context = CONTEXT_COMMIT_MSG;
	if (!cli->argument_count)
		return error_set(cli->err, "usage",
				 "'message' needs a file, or '-' for standard input");
	path = cli->arguments[0];
	entry->kind = ENTRY_MESSAGE;
	entry->message_file = strcmp(path, "-") != 0 ? path : NULL;
	if (options.fix && !entry->message_file)
		return error_set(cli->err, "usage", "--fix needs a file to change, not '-'");
	if (file_require(&cli->arena, path, COMMIT_SIZE_LIMIT, &entry->text, cli->err) < 0)
		return -1;
	fix_message(&cli->run, &options, &cli->reports);
	return 0;
}
