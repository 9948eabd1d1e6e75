#include "commitgate/base/file.h"
#include "commitgate/repo/git.h"
#include "open.h"
#include "ref_store.h"

/* Git gives one status for every refusal, so ask what it would say if it trusted the owner. */
static int explain_refusal(struct repo *repo, const struct process *refusal, struct error *err)
{
	struct arena *arena = &repo->arena;
	struct process top = repo_git(
		repo, arena, GIT_COMMAND("-c", "safe.directory=*", "rev-parse", "--show-toplevel"));
	struct process git_dir =
		repo_git(repo, arena,
			 GIT_COMMAND("-c", "safe.directory=*", "rev-parse", "--absolute-git-dir"));

	if (!open_finds_any(repo))
		return open_refuse_missing(err);
	if (process_run(&top, arena, err) < 0 || process_run(&git_dir, arena, err) < 0)
		return -1;
	if (!git_dir.status)
		return open_refuse_owner(
			repo, git_answer(arena, top.status ? git_dir.output : top.output), err);
	error_set(err, "unsupported-repository", "git cannot open the repository: %s",
		  git_complaint(arena, refusal));
	return error_hint(err, "If a newer git made it, put that git first on PATH.");
}

static bool next_is(struct span *answers, struct span expected)
{
	struct span line;

	return span_next_line(answers, &line) && span_equal(line, expected);
}

/* `way_up` is what --show-cdup prints: nothing without a work tree, an empty line at its top. */
static const char *find_work_tree(struct repo *repo, struct span way_up, bool in_git_dir)
{
	const char *git_dir = repo_variable(repo, "GIT_DIR"), *top;
	struct arena *arena = &repo->arena;

	/* Started by hand inside .git, it is the work tree around that has the policy. */
	if (!way_up.n && in_git_dir && !repo->bare && !strcmp(path_name(repo->common_dir), ".git"))
		return path_directory(arena, repo->common_dir);
	if (!way_up.n)
		return NULL;
	top = path_join(arena, repo->directory, git_answer(arena, way_up));
	/* A hook that receives a push runs in the git directory, and git takes that for one. */
	git_dir = git_dir ? path_real(arena, git_dir) : NULL;
	return git_dir && path_below(git_dir, top) ? NULL : top;
}

int open_with_git(struct repo *repo, struct error *err)
{
	enum {
		LAYOUT,
		COMMON_DIR,
		SETTINGS,
		HEAD
	};
	struct arena *arena = &repo->arena;
	/* A path may hold a newline, so each is the last answer of its command. */
	struct process git[] = {
		repo_git(repo, arena,
			 GIT_COMMAND("rev-parse", "--show-object-format", "--is-shallow-repository",
				     "--is-bare-repository", "--is-inside-git-dir", "--show-cdup")),
		repo_git(repo, arena, GIT_COMMAND("rev-parse", "--git-common-dir")),
		repo_git(repo, arena, GIT_COMMAND("config", "--list", "--null")),
		repo_git(repo, arena, GIT_COMMAND("symbolic-ref", "--quiet", "HEAD")),
	};
	struct span answers;
	bool in_git_dir;

	if (process_run_all(git, COUNT_OF(git), arena, err) < 0)
		return -1;
	for (size_t i = 0; i < HEAD; i++)
		if (git[i].status)
			return explain_refusal(repo, &git[i], err);
	answers = git[LAYOUT].output;
	repo->refs = &git_refs;
	repo->id_size = next_is(&answers, SPAN("sha256")) ? OID_SHA256_SIZE : OID_SHA1_SIZE;
	repo->shallow = next_is(&answers, SPAN("true"));
	repo->bare = next_is(&answers, SPAN("true"));
	in_git_dir = next_is(&answers, SPAN("true"));
	repo->common_dir =
		path_join(arena, repo->directory, git_answer(arena, git[COMMON_DIR].output));
	repo->work_tree = find_work_tree(repo, answers, in_git_dir);
	config_add_listing(&repo->config, arena, git[SETTINGS].output, '\n', '\0');
	git_refs_note_head(repo, git[HEAD].status ? NULL : git_answer(arena, git[HEAD].output));
	/* In a hook that receives a push, git denies that one without core.bare is bare. */
	repo->bare |= !repo->work_tree && !config_get(&repo->config, "core.bare");
	return 0;
}
