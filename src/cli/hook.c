#include <unistd.h>

#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/nearest.h"

enum {
	REF_LINES_LIMIT = 256 * MEBIBYTE
};

static int read_ref_lines(struct cli *cli, struct span *lines)
{
	if (isatty(STDIN_FILENO)) {
		error_set(cli->err, "no-range",
			  "no refs arrived: standard input is a terminal, not git's ref lines");
		return error_hint(
			cli->err,
			"By hand, run 'commitgate check'. Under lefthook, set 'use_stdin: true'.");
	}
	if (file_require(&cli->arena, "-", REF_LINES_LIMIT, lines, cli->err) < 0)
		return -1;
	if (span_trim(*lines).n)
		return 0;
	/*
	 * Git sends no lines when there is nothing to push; but a hook manager may have kept them.
	 */
	report_say("note",
		   "no refs arrived, so no commits were judged. If this push had some, let the "
		   "hook read standard input (in lefthook, 'use_stdin: true').",
		   &cli->reports.options);
	return 0;
}

static int run_pre_push(struct cli *cli)
{
	struct entry *entry = &cli->options.entry;

	entry->kind = ENTRY_PRE_PUSH;
	entry->remote =
		cli->argument_count > 1 ? cli->arguments[1] : environment("PRE_COMMIT_REMOTE_NAME");
	if (!pre_commit_took_push() && read_ref_lines(cli, &entry->text) < 0)
		return -1;
	run_all(&cli->run, &cli->reports);
	return 0;
}

static int run_pre_receive(struct cli *cli)
{
	cli->options.entry.kind = ENTRY_PRE_RECEIVE;
	if (read_ref_lines(cli, &cli->options.entry.text) < 0)
		return -1;
	run_all(&cli->run, &cli->reports);
	return 0;
}

int command_hook(struct cli *cli)
{
	static const char *const actions[] = { "install", "uninstall", "pre-push", "pre-receive",
					       NULL };
	static int (*const runs[])(struct cli *) = { hooks_install, hooks_uninstall, run_pre_push,
						     run_pre_receive };
	struct span typed = span_of(cli->argument_count ? cli->arguments[0] : "");
	int action = span_index(typed, actions);

	if (action < 0) {
		error_set(cli->err, "usage",
			  typed.n ? "unknown hook action '%s'" : "'hook' needs an action%s",
			  typed.p);
		return nearest_hint(cli->err, typed, actions);
	}
	cli->reports.to_stdout = runs[action] == run_pre_push || runs[action] == run_pre_receive;
	return run_open_repo(&cli->run, cli->err) < 0 ? -1 : runs[action](cli);
}
