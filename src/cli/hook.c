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
		   &cli->report);
	return 0;
}

static int run_pre_push(struct cli *cli)
{
	const char *remote =
		cli->argument_count > 1 ? cli->arguments[1] : environment("PRE_COMMIT_REMOTE_NAME");
	struct span lines = pre_commit_push_line(&cli->selector);

	if (!lines.p && read_ref_lines(cli, &lines) < 0)
		return -1;
	/* Without the remote's name, only the lines themselves say what it has. */
	return select_pre_push(&cli->selector, remote ? remote : "", lines) < 0 ? -1
										: cli_judge(cli);
}

static int run_pre_receive(struct cli *cli)
{
	struct span lines;

	return read_ref_lines(cli, &lines) < 0 || select_pre_receive(&cli->selector, lines) < 0
		       ? -1
		       : cli_judge(cli);
}

int run_hook(struct cli *cli)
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
	cli->has_report = runs[action] == run_pre_push || runs[action] == run_pre_receive;
	return cli_open_repo(cli) < 0 ? -1 : runs[action](cli);
}
