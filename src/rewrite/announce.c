/* Git's post-rewrite hook, from which tools for stacked branches learn the new ids. */
#include "commitgate/base/file.h"
#include "private.h"

/* Only a git that has `hook run --to-stdin` knows such a setting. That runs the file too. */
static bool has_configured_hook(const struct config *config)
{
	VEC_EACH(entry, *config) {
		struct span key = span_of(entry->key);

		if (span_eat(&key, SPAN("hook.")) && span_ends(key, SPAN(".event")) &&
		    !strcmp(entry->value, "post-rewrite"))
			return true;
	}
	return false;
}

static struct span list_pairs(const struct topic *topic)
{
	struct buf out = { 0 };

	VEC_EACH(commit, topic->commits)
		if ((*commit)->moves)
			buf_format(&out, "%s %s\n", oid_hex(&(*commit)->id).text,
				   oid_hex(&(*commit)->new_id).text);
	return buf_finish(&out, topic->arena);
}

/* Git runs a hook at the top of the work tree, where a relative GIT_DIR would lead nowhere. */
static int run_at_top(const struct rewrite *rewrite, const char *command, struct error *err)
{
	struct arena *arena = rewrite->arena;
	const char *top = repo_work_tree(rewrite->repo);
	const char *located[] = { arena_format(arena, "GIT_DIR=%s", rewrite->git_dir),
				  top ? "GIT_WORK_TREE=." : NULL, NULL };
	struct process hook = { .argv = process_shell(arena, command, NULL),
				.directory = top ? top : rewrite->git_dir };

	if (environment("GIT_DIR") || environment("GIT_WORK_TREE"))
		hook.env_changes = located;
	return process_run_attached(&hook, arena, err);
}

int rewrite_announce(const struct rewrite *rewrite, struct error *err)
{
	struct arena *arena = rewrite->arena;
	bool is_configured = has_configured_hook(repo_config(rewrite->repo));
	const char *pairs, *command;

	if (!is_configured && !os_is_executable(rewrite->post_rewrite))
		return 0;
	if (!(pairs = file_temporary(arena, "rewritten", list_pairs(&rewrite->topic), 0, err)))
		return -1;
	pairs = shell_quote(arena, span_of(pairs));
	if (is_configured)
		command = arena_format(
			arena, "git hook run --ignore-missing --to-stdin=%s post-rewrite -- rebase",
			pairs);
	else
		command = arena_format(arena, "%s rebase <%s >&2",
				       shell_quote(arena, span_of(rewrite->post_rewrite)), pairs);
	return run_at_top(rewrite, command, err);
}
