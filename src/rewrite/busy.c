/* Git's unfinished operations remember ids of the branch, and would put the old commits back. */
#include "commitgate/base/file.h"
#include "private.h"

static const struct operation {
	const char *file, *name;
	bool names_branch; /* HEAD is detached meanwhile, and the file says from what. */
} operations[] = {
	{ "rebase-merge/head-name", "rebase", true },
	{ "rebase-apply/head-name", "rebase", true },
	{ "BISECT_START", "bisect", true },
	{ "rebase-apply/applying", "'git am'", false },
	{ "MERGE_HEAD", "merge", false },
	{ "CHERRY_PICK_HEAD", "cherry-pick", false },
	{ "REVERT_HEAD", "revert", false },
	{ "sequencer/todo", "cherry-pick or revert", false },
};

/* Whether the operation, which is going on in the work tree of `git_dir`, is on the branch. */
static int is_on_branch(const struct rewrite *rewrite, const char *git_dir,
			const struct operation *operation, struct error *err)
{
	struct arena *arena = rewrite->arena;
	struct span wanted = span_of(rewrite->topic.ref), branch = NO_SPAN;
	int status =
		operation->names_branch
			? file_read(arena, path_join(arena, git_dir, operation->file), MEBIBYTE,
				    &branch, err)
			: git_ask(arena, GIT_COMMAND("--git-dir", git_dir, "symbolic-ref", "HEAD"),
				  &branch, err);

	if (status < 0)
		return -1;
	span_eat(&branch, SPAN("refs/heads/"));
	return span_eat(&wanted, SPAN("refs/heads/")) && span_equal(span_trim(branch), wanted);
}

static int require_idle(const struct rewrite *rewrite, const char *git_dir, bool is_here,
			struct error *err)
{
	for (size_t i = 0; i < COUNT_OF(operations); i++) {
		const struct operation *operation = &operations[i];
		int busy;

		if (os_kind(path_join(rewrite->arena, git_dir, operation->file)) == FILE_MISSING)
			continue;
		if ((busy = is_here ? 1 : is_on_branch(rewrite, git_dir, operation, err)) < 0)
			return -1;
		if (!busy)
			continue;
		error_set(err, "cannot-rewrite", "a %s is in progress%s", operation->name,
			  is_here ? "" : " on this branch in another work tree");
		return error_hint(err, "Finish it or abort it first. 'git status'%s says how.",
				  is_here ? "" : " in that work tree");
	}
	return 0;
}

int rewrite_require_idle(const struct rewrite *rewrite, struct error *err)
{
	const char *common = repo_common_dir(rewrite->repo);
	const char *linked = path_join(rewrite->arena, common, "worktrees");
	struct directory_names names = { 0 };

	if (require_idle(rewrite, rewrite->git_dir, true, err) < 0)
		return -1;
	if (!rewrite->topic.ref)
		return 0;
	if (require_idle(rewrite, common, false, err) < 0 ||
	    directory_list(rewrite->arena, linked, &names, err) < 0)
		return -1;
	VEC_EACH(name, names)
		if (require_idle(rewrite, path_join(rewrite->arena, linked, *name), false, err) < 0)
			return -1;
	return 0;
}
