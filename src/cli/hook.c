#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/nearest.h"

enum {
	REF_LINES_LIMIT = 256 * MEBIBYTE
};

/* Git sends no lines when there is nothing to push, but it always sends them through a pipe. */
static int read_ref_lines(struct cli *cli, struct span *lines)
{
	if (!os_is_device(OS_STDIN))
		return file_require(&cli->arena, "-", REF_LINES_LIMIT, lines, cli->err);
	error_set(cli->err, "no-range",
		  "no refs arrived: standard input is a terminal or the null device, not git's ref "
		  "lines");
	return error_hint(
		cli->err,
		"By hand, run 'commitgate check'. Under lefthook, set 'use_stdin: true'.");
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
	if (cli->argument_count > 1)
		return error_set(cli->err, "usage",
				 "'hook pre-receive' takes no arguments, but got '%s'",
				 cli->arguments[1]);
	if (read_ref_lines(cli, &cli->options.entry.text) < 0)
		return -1;
	run_all(&cli->run, &cli->reports);
	return 0;
}

static bool action_takes(int (*run)(struct cli *), enum flag_id id)
{
	if (!flags[id].commands || id == FLAG_QUIET)
		return true;
	if (run == hooks_install)
		return flags[id].is_installed;
	return run != hooks_uninstall && flag_is_for_push_hook(id);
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
	for (enum flag_id id = 0; id < FLAG_COUNT; id++)
		if (cli->given[id] && !action_takes(runs[action], id))
			return cli_refuse_flag(
				cli, arena_format(&cli->arena, "hook %s", actions[action]), id);
	return run_open_repo(&cli->run, cli->err) < 0 ? -1 : runs[action](cli);
}
