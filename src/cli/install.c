#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/nearest.h"
#include "commitgate/base/process.h"

static const char *const hook_names[] = { "pre-push", "commit-msg", "pre-receive", NULL };
static const char *const hook_calls[] = { "hook pre-push", "message", "hook pre-receive" };
enum {
	HOOK_COUNT = COUNT_OF(hook_calls),
	HEADER_LINES = 2
};

/* The checksum tells a hook as it was written from one that someone has since edited. */
static struct span with_header(struct arena *arena, struct span body)
{
	return span_of(arena_format(
		arena, "#!/bin/sh\n# Written by 'commitgate hook install' (checksum %08lx).\n%.*s",
		crc32_z(0, (const Bytef *)body.p, body.n), SPAN_ARG(body)));
}

static const char *call_of(struct cli *cli, size_t hook)
{
	static const enum flag_id passed_on[] = { FLAG_POLICY_REF, FLAG_BASELINE, FLAG_STRICT };
	struct arena *arena = &cli->arena;
	struct buf call = { 0 };

	buf_puts(&call, hook_calls[hook]);
	VEC_EACH(name, cli->options.inputs.policies)
		buf_format(&call, " --policy %s",
			   shell_quote(arena,
				       span_of(policy_is_builtin(*name)
						       ? *name
						       : input_files_name(&cli->run.inputs.files,
									  *name))));
	for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
		const struct flag *flag = &flags[passed_on[i]];
		const char *value = cli->given[passed_on[i]];

		if (!value || (!strcmp(hook_calls[hook], "message") &&
			       !flag_is_for(flag, &commands[COMMAND_MESSAGE])))
			continue;
		buf_format(&call, " --%s", flag->name);
		if (flag->value)
			buf_format(
				&call, " %s",
				shell_quote(arena,
					    span_of(passed_on[i] == FLAG_BASELINE
							    ? input_files_name(
								      &cli->run.inputs.files, value)
							    : value)));
	}
	buf_puts(&call, " -- \"$@\"");
	return buf_finish(&call, arena).p;
}

/*
 * Git's graphical clients and servers often have a short PATH, so this program's own path comes
 * first.
 */
static struct span script_of(struct cli *cli, size_t hook)
{
	const char *self = path_real(&cli->arena, "/proc/self/exe");

	return with_header(
		&cli->arena,
		span_of(arena_format(&cli->arena,
				     "commitgate=%s\n[ -x \"$commitgate\" ] || "
				     "commitgate=commitgate\nexec \"$commitgate\" %s\n",
				     shell_quote(&cli->arena, span_of(self ? self : "commitgate")),
				     call_of(cli, hook))));
}

static const char *hook_path(struct cli *cli, size_t hook)
{
	const char *configured = config_get(repo_config(cli->run.repo), "core.hookspath"),
		   *top = repo_work_tree(cli->run.repo), *common = repo_common_dir(cli->run.repo);
	const char *directory;

	if (span_starts(span_of(configured), SPAN("~/")) && environment("HOME"))
		configured = path_join(&cli->arena, environment("HOME"), configured + 2);
	directory = configured ? path_join(&cli->arena, top ? top : common, configured)
			       : path_join(&cli->arena, common, "hooks");
	return path_join(&cli->arena, directory, hook_names[hook]);
}

enum owner {
	NOBODY,
	OURS,
	THEIRS
};

static enum owner owner_of(struct cli *cli, const char *path)
{
	struct span text, body, line;
	struct error ignored;
	struct stat status;

	if (lstat(path, &status) < 0)
		return NOBODY;
	if (!S_ISREG(status.st_mode) ||
	    file_read(&cli->arena, path, MEBIBYTE, &text, &ignored) <= 0)
		return THEIRS;
	body = text;
	for (int i = 0; i < HEADER_LINES; i++)
		span_next_line(&body, &line);
	return span_equal(text, with_header(&cli->arena, body)) ? OURS : THEIRS;
}

/* A bit for each hook that is named, or `fallback` if none is. -1 on error. */
static int named_hooks(const struct cli *cli, int fallback)
{
	int hooks = 0;

	for (size_t i = 1; i < cli->argument_count; i++) {
		int hook = span_index(span_of(cli->arguments[i]), hook_names);

		if (hook < 0) {
			error_set(cli->err, "usage", "unknown hook '%s'", cli->arguments[i]);
			return nearest_hint(cli->err, span_of(cli->arguments[i]), hook_names);
		}
		hooks |= 1 << hook;
	}
	return hooks ? hooks : fallback;
}

static int make_directories(struct cli *cli, const char *directory)
{
	if (access(directory, F_OK) == 0)
		return 0;
	if (make_directories(cli, path_directory(&cli->arena, directory)) < 0)
		return -1;
	return mkdir(directory, 0777) == 0
		       ? 0
		       : error_set(cli->err, "write-failed", "cannot create %s: %s", directory,
				   strerror(errno));
}

static void say(struct cli *cli, const char *label, const char *text)
{
	if (!cli->reports.options.quiet)
		report_say(label, text, &cli->reports.options);
}

int hooks_install(struct cli *cli)
{
	int hooks = named_hooks(cli, 1);

	cli->run.inputs.files =
		(struct input_files){ .arena = &cli->arena, .root = repo_work_tree(cli->run.repo) };
	/* A policy that does not load would refuse every push. */
	if (hooks < 0 ||
	    (cli->options.inputs.policies.n && run_load_inputs(&cli->run, cli->err) < 0))
		return -1;
	for (size_t hook = 0; hook < HOOK_COUNT; hook++) {
		if (chosen((unsigned)hooks, (int)hook) &&
		    owner_of(cli, hook_path(cli, hook)) == THEIRS) {
			error_set(cli->err, "hook-exists",
				  "%s is not as commitgate wrote it, so nothing was installed",
				  hook_path(cli, hook));
			return error_hint(cli->err,
					  "Move it away, or add this line to it before anything "
					  "that reads standard input: commitgate %s || exit",
					  call_of(cli, hook));
		}
	}
	for (size_t hook = 0; hook < HOOK_COUNT; hook++) {
		const char *path = hook_path(cli, hook);

		if (!chosen((unsigned)hooks, (int)hook))
			continue;
		if (make_directories(cli, path_directory(&cli->arena, path)) < 0 ||
		    file_write(path, script_of(cli, hook), FILE_EXECUTABLE, cli->err) < 0)
			return -1;
		say(cli, "installed", path);
	}
	return 0;
}

int hooks_uninstall(struct cli *cli)
{
	int hooks = named_hooks(cli, (1 << HOOK_COUNT) - 1);
	size_t removed = 0;

	for (size_t hook = 0; hooks > 0 && hook < HOOK_COUNT; hook++) {
		const char *path = hook_path(cli, hook);
		enum owner owner =
			chosen((unsigned)hooks, (int)hook) ? owner_of(cli, path) : NOBODY;

		if (owner == OURS && unlink(path) < 0)
			return error_set(cli->err, "write-failed", "cannot remove %s: %s", path,
					 strerror(errno));
		if (owner != NOBODY)
			say(cli,
			    owner == OURS ? "removed" : "kept, as it is not as commitgate wrote it",
			    path);
		removed += owner == OURS;
	}
	if (hooks > 0 && !removed)
		say(cli, "note", "none of commitgate's hooks was installed");
	return hooks < 0 ? -1 : 0;
}
