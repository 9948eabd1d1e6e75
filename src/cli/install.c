#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/nearest.h"
#include "commitgate/repo/git.h"
#include "hook_script.h"

static const char *const hook_names[] = { "pre-push", "commit-msg", "pre-receive", NULL };
static const struct hook hooks[] = {
	{ .name = "pre-push", .command = "hook pre-push", .reads_ref_lines = true },
	{ .name = "commit-msg", .command = "message" },
	{ .name = "pre-receive",
	  .command = "hook pre-receive",
	  .reads_ref_lines = true,
	  .runs_in_git_dir = true },
};

enum owner {
	NOBODY,
	OURS,
	THEIRS
};

/* One hook as it is on the disk. */
struct installed {
	const struct hook *hook;
	const char *path, *chained_path;
	enum owner owner;
	struct span text;
	struct span chained; /* Absent if there is no such file. */
	bool is_legacy;	     /* `path` is the hook that pre-commit's own runs first. */
};

struct installed_hooks {
	struct installed at[COUNT_OF(hooks)];
	size_t n;
};

static void add_flag(struct cli *cli, struct buf *call, enum flag_id id, const char *value)
{
	struct input_files files = { .arena = &cli->arena,
				     .root = repo_work_tree(cli->run.repo),
				     .repo = cli->run.repo };
	bool is_file = flag_takes_file(&flags[id]) &&
		       !((id == FLAG_POLICY || id == FLAG_BASE_POLICY) && policy_is_builtin(value));

	buf_format(call, " --%s", flags[id].name);
	if (flags[id].value)
		buf_format(call, " %s",
			   shell_quote(&cli->arena,
				       span_of(is_file ? input_files_name(&files, value) : value)));
}

static bool hook_takes(const struct hook *hook, enum flag_id id)
{
	return hook->reads_ref_lines ? flag_is_for_push_hook(id)
				     : flag_is_for(&flags[id], &commands[COMMAND_MESSAGE]);
}

static const char *call_of(struct cli *cli, const struct hook *hook)
{
	struct buf call = { 0 };

	buf_puts(&call, hook->command);
	VEC_EACH(name, cli->options.inputs.policies)
		add_flag(cli, &call, FLAG_POLICY, *name);
	for (enum flag_id id = 0; id < FLAG_COUNT; id++)
		if (id != FLAG_POLICY && flags[id].is_installed && cli->given[id] &&
		    hook_takes(hook, id))
			add_flag(cli, &call, id, cli->given[id]);
	buf_puts(&call, " -- \"$@\"");
	return buf_finish(&call, &cli->arena).p;
}

/* A relative core.hooksPath starts from where the hook runs. */
static int find_directory(struct cli *cli, const struct hook *hook, const char **directory)
{
	const char *top = repo_work_tree(cli->run.repo);
	bool in_git_dir = hook->runs_in_git_dir || !top;
	struct process git = {
		.argv = GIT_COMMAND("rev-parse", "--git-path", "hooks"),
		.directory = in_git_dir ? repo_common_dir(cli->run.repo) : NULL,
		.env_changes = in_git_dir ? PROCESS_LIST("GIT_DIR=.", "GIT_WORK_TREE") : NULL,
	};
	struct span line = NO_SPAN;

	if (process_run(&git, &cli->arena, cli->err) < 0 || git_require_success(&git, cli->err) < 0)
		return -1;
	span_next_line(&git.output, &line);
	*directory =
		path_join(&cli->arena, path_real(&cli->arena, git.directory ? git.directory : "."),
			  arena_copy(&cli->arena, line).p);
	return 0;
}

/* A hook may be a large program, or a link that leads nowhere. Its text is then empty. */
static struct span text_of(struct cli *cli, const char *path)
{
	struct error ignored;
	struct span text;

	if (os_kind(path) == FILE_MISSING)
		return NO_SPAN;
	return file_read(&cli->arena, path, MEBIBYTE, &text, &ignored) > 0 ? text : SPAN("");
}

/* Had we pre-commit's place, its next install would move us over the hook that it keeps. */
static void prefer_legacy(struct cli *cli, struct installed *found)
{
	const char *path = arena_format(&cli->arena, "%s" LEGACY_SUFFIX, found->path);
	struct span text = text_of(cli, path);

	if (!text.p || !hook_script_is_pre_commit(found->text))
		return;
	found->is_legacy = true;
	found->path = path;
	found->text = text;
}

static int inspect(struct cli *cli, const struct hook *hook, struct installed *found)
{
	const char *directory;

	if (find_directory(cli, hook, &directory) < 0)
		return -1;
	*found = (struct installed){ .hook = hook,
				     .path = path_join(&cli->arena, directory, hook->name) };
	found->chained_path = arena_format(&cli->arena, "%s" CHAINED_SUFFIX, found->path);
	found->text = text_of(cli, found->path);
	found->chained = text_of(cli, found->chained_path);
	prefer_legacy(cli, found);
	if (os_kind(found->path) == FILE_REGULAR && hook_script_is_ours(&cli->arena, found->text))
		found->owner = OURS;
	else if (found->text.p)
		found->owner = THEIRS;
	return 0;
}

/* With no names, the first `by_default` hooks. */
static int inspect_named(struct cli *cli, size_t by_default, struct installed_hooks *found)
{
	unsigned named = 0;

	for (size_t i = 1; i < cli->argument_count; i++) {
		int hook = span_index(span_of(cli->arguments[i]), hook_names);

		if (hook < 0) {
			error_set(cli->err, "usage", "unknown hook '%s'", cli->arguments[i]);
			return nearest_hint(cli->err, span_of(cli->arguments[i]), hook_names);
		}
		named |= 1U << hook;
	}
	for (size_t i = 0; i < COUNT_OF(hooks); i++)
		if ((named ? chosen(named, (int)i) : i < by_default) &&
		    inspect(cli, &hooks[i], &found->at[found->n++]) < 0)
			return -1;
	return 0;
}

static void say(struct cli *cli, const char *label, const char *text)
{
	if (!cli->reports.options.quiet)
		report_say(label, text, &cli->reports.options);
}

static bool calls_commitgate(struct span script)
{
	struct span line;

	while (span_next_line(&script, &line))
		if (!span_starts(span_trim(line), SPAN("#")) &&
		    span_find(line, SPAN("commitgate")) &&
		    (span_find(line, SPAN(" hook pre-")) || span_find(line, SPAN(" message "))))
			return true;
	return false;
}

static int refuse_to_chain(struct cli *cli, const struct installed *found)
{
	if (found->owner != THEIRS)
		return 0;
	if (calls_commitgate(found->text)) {
		error_set(cli->err, "hook-exists",
			  "%s already calls commitgate, but not as commitgate wrote it, so nothing "
			  "was installed",
			  found->path);
		return error_hint(cli->err,
				  "Delete its line for 'commitgate %s' and install again. The rest "
				  "of it will still run.",
				  found->hook->command);
	}
	/* A tool that is installed again writes the same hook again. */
	if (!found->chained.p || (found->text.n && span_equal(found->text, found->chained)))
		return 0;
	error_set(cli->err, "hook-exists",
		  "%s and %s are two different hooks, so nothing was installed", found->path,
		  found->chained_path);
	return error_hint(cli->err, "Merge them into one, or remove the one that you no longer "
				    "need, and install again.");
}

static int refuse_ignored_flags(struct cli *cli, const struct installed_hooks *found)
{
	for (enum flag_id id = 0; id < FLAG_COUNT; id++) {
		bool is_taken = !cli->given[id] || !flags[id].is_installed;

		for (size_t i = 0; i < found->n; i++)
			is_taken |= hook_takes(found->at[i].hook, id);
		if (!is_taken)
			return error_set(cli->err, "usage", "the %s hook does not take --%s",
					 found->at[0].hook->name, flags[id].name);
	}
	return 0;
}

/* Husky writes that directory anew each time it is installed, which is with every npm install. */
static void advise_on_husky(struct cli *cli, const struct installed *found)
{
	const struct hook *hook = found->hook;

	if (!span_ends(span_of(path_directory(&cli->arena, found->path)), SPAN("/.husky/_")))
		return;
	say(cli, "note",
	    arena_format(
		    &cli->arena,
		    "the next 'npm install' will have husky overwrite that; to keep the check, "
		    "add this line to .husky/%s instead: commitgate %s",
		    hook->name, call_of(cli, hook)));
}

static int install(struct cli *cli, const struct installed *found)
{
	bool moves = found->owner == THEIRS;
	struct span script = hook_script(&cli->arena, found->hook, call_of(cli, found->hook),
					 moves ? found->text : found->chained);
	struct error ignored;
	int status = directory_make(path_directory(&cli->arena, found->path), cli->err);

	/* An interrupt between these two steps would leave git with no hook at all. */
	os_hold_signals();
	if (!status && moves)
		status = file_rename(found->path, found->chained_path, 0, cli->err);
	if (!status && (status = file_write(found->path, script, FILE_EXECUTABLE, cli->err)) < 0 &&
	    moves)
		file_rename(found->chained_path, found->path, 0, &ignored);
	os_release_signals();
	if (status < 0)
		return -1;
	say(cli, "installed", found->path);
	if (moves)
		say(cli, "chained",
		    arena_format(&cli->arena, "the hook that was there is now %s, and still runs",
				 found->chained_path));
	advise_on_husky(cli, found);
	return 0;
}

int hooks_install(struct cli *cli)
{
	struct installed_hooks found = { 0 };

	/* A policy that does not load would refuse every push. */
	if (inspect_named(cli, 1, &found) < 0 || refuse_ignored_flags(cli, &found) < 0 ||
	    ((cli->options.inputs.policies.n || cli->given[FLAG_BASE_POLICY]) &&
	     run_load_inputs(&cli->run, cli->err) < 0))
		return -1;
	for (size_t i = 0; i < found.n; i++)
		if (refuse_to_chain(cli, &found.at[i]) < 0)
			return -1;
	for (size_t i = 0; i < found.n; i++)
		if (install(cli, &found.at[i]) < 0)
			return -1;
	return 0;
}

static int uninstall(struct cli *cli, const struct installed *found)
{
	/* Pre-commit has taken its place back, and refuses to run a copy of itself. */
	bool is_back = found->is_legacy && hook_script_is_pre_commit(found->chained);
	bool restores = found->chained.p && !is_back;
	int status = restores ? file_rename(found->chained_path, found->path, 0, cli->err)
			      : file_remove(found->path, cli->err);

	if (status < 0)
		return -1;
	say(cli, restores ? "restored the earlier hook" : "removed", found->path);
	return 0;
}

int hooks_uninstall(struct cli *cli)
{
	struct installed_hooks found = { 0 };
	bool removed = false;

	if (inspect_named(cli, COUNT_OF(hooks), &found) < 0)
		return -1;
	for (const struct installed *hook = found.at; hook < found.at + found.n; hook++) {
		if (hook->owner == THEIRS)
			say(cli, "kept, as it is not as commitgate wrote it", hook->path);
		if (hook->owner != OURS)
			continue;
		if (uninstall(cli, hook) < 0)
			return -1;
		removed = true;
	}
	if (!removed)
		say(cli, "note", "none of commitgate's hooks was installed");
	return 0;
}
