#include "commitgate/base/file.h"
#include "commitgate/base/process.h"
#include "libgit2.h"
#include "open.h"
#include "ref_store.h"

int open_refuse_missing(struct error *err)
{
	error_set(err, "no-repository", "this is not a git repository, nor inside one");
	return error_hint(err, "Run commitgate inside a repository, or name one with -C DIR.");
}

int open_refuse_owner(struct repo *repo, const char *path, struct error *err)
{
	error_set(err, "unsafe-owner", "the repository at %s is owned by another user", path);
	return error_hint(err, "If you trust it, run: git config --global --add safe.directory %s",
			  shell_quote(&repo->arena, span_of(path)));
}

/* With no `git` to fill in, this only looks. */
static int search(const struct repo *repo, git_repository **git)
{
	const char *git_dir = repo_variable(repo, "GIT_DIR");

	libgit2_start();
	if (git_dir)
		return git_repository_open_ext(git, git_dir, GIT_REPOSITORY_OPEN_NO_SEARCH, NULL);
	return git_repository_open_ext(git, repo->directory, 0,
				       environment("GIT_CEILING_DIRECTORIES"));
}

bool open_finds_any(const struct repo *repo)
{
	return search(repo, NULL) != GIT_ENOTFOUND;
}

static const char *without_final_slash(struct repo *repo, const char *directory)
{
	return directory ? path_join(&repo->arena, "", directory) : NULL;
}

static int add_setting(const git_config_entry *entry, void *context)
{
	struct repo *repo = context;

	config_add(&repo->config, &repo->arena, span_of(entry->name),
		   span_of(entry->value ? entry->value : "true"));
	return 0;
}

int open_with_libgit2(struct repo *repo, struct error *err)
{
	git_config *config = NULL;
	int code = search(repo, &repo->git);
	const char *format;

	if (code == 0)
		code = git_repository_config(&config, repo->git);
	if (code == 0)
		code = git_config_foreach(config, add_setting, repo);
	git_config_free(config);
	if (code == GIT_EOWNER)
		return open_refuse_owner(repo, repo->directory, err);
	if (code < 0) {
		error_set(err, "unsupported-repository", "cannot open the repository: %s",
			  libgit2_error());
		return open_finds_any(repo) ? -1 : open_refuse_missing(err);
	}
	format = config_get(&repo->config, "extensions.objectformat");
	if (format && strcmp(format, "sha1") != 0)
		return error_set(err, "unsupported-repository", "the repository has %s ids",
				 format);
	repo->refs = &libgit2_refs;
	repo->id_size = OID_SHA1_SIZE;
	repo->common_dir = without_final_slash(repo, git_repository_commondir(repo->git));
	repo->work_tree = without_final_slash(repo, git_repository_workdir(repo->git));
	repo->bare = !repo->work_tree;
	/* libgit2 looks for this file in the wrong place from a linked worktree. */
	repo->shallow =
		os_kind(path_join(&repo->arena, repo->common_dir, "shallow")) != FILE_MISSING;
	return 0;
}

/* Some release of libgit2 ignores or misreads each of these. */
static bool has_subtle_setting(const struct config *config)
{
	static const char *const starts[] = { "extensions.", "includeif.", "core.worktree",
					      "safe.barerepository" };

	VEC_EACH(entry, *config)
		for (size_t i = 0; i < COUNT_OF(starts); i++)
			if (span_starts(span_of(entry->key), span_of(starts[i])))
				return true;
	return false;
}

/* That holds for the two layouts that `git init` makes, with and without --bare. */
bool open_needs_no_git(struct repo *repo)
{
	struct span bare = span_of(config_get(&repo->config, "core.bare"));
	const char *git_dir = without_final_slash(repo, git_repository_path(repo->git));

	if (has_subtle_setting(&repo->config) || strcmp(git_dir, repo->common_dir) != 0)
		return false;
	if (repo->bare)
		return span_equal(bare, SPAN("true"));
	return span_equal(bare, SPAN("false")) && path_below(repo->work_tree, repo->directory) &&
	       !strcmp(git_dir, path_join(&repo->arena, repo->work_tree, ".git"));
}

void open_undo_libgit2(struct repo *repo)
{
	if (repo->git)
		git_repository_free(repo->git);
	repo->git = NULL;
	VEC_RELEASE(repo->config);
}
