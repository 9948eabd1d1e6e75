#include "commitgate/base/file.h"
#include "commitgate/repo/reader.h"
#include "open.h"

/* libgit2 reads none of these, and any setting that they give may change what git opens. */
static bool has_settings_from_variables(void)
{
	static const char *const names[] = { "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM",
					     "GIT_CONFIG_COUNT", "GIT_CONFIG_PARAMETERS",
					     "GIT_CEILING_DIRECTORIES" };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (environment(names[i]))
			return true;
	return false;
}

/* libgit2 opens what it is sure to see as git does, and git itself opens the rest. */
static int find(struct repo *repo, struct error *err)
{
	bool is_located = repo_is_located_by_variables(repo);
	struct error ignored, without_git;

	if (!is_located && !has_settings_from_variables() &&
	    open_with_libgit2(repo, &ignored) == 0 && open_needs_no_git(repo))
		return 0;
	open_undo_libgit2(repo);
	if (open_with_git(repo, err) == 0)
		return 0;
	if (is_located || strcmp(err->code, "missing-program") != 0)
		return -1;
	/* Where git is not installed, there is no other answer to agree with. */
	if (open_with_libgit2(repo, &without_git) == 0) {
		*err = (struct error){ 0 };
		return 0;
	}
	if (!strcmp(without_git.code, "unsupported-repository"))
		return error_prefix(err, "%s, and ", without_git.message);
	*err = without_git;
	return -1;
}

static int load(struct repo *repo, const char *path, struct error *err)
{
	repo->is_named = path != NULL;
	repo->directory = path_real(&repo->arena, path ? path : ".");
	repo->ref_prefix = "";
	repo->ref_folders.arena = &repo->arena;
	if (!repo->directory || os_kind(repo->directory) != FILE_DIRECTORY)
		return error_set(err, "no-repository", "there is no directory %s",
				 path ? path : "to work in");
	if (find(repo, err) < 0 || repo_find_objects(repo, err) < 0)
		return -1;
	repo->reader = reader_new(repo, 0, err);
	return repo->reader ? 0 : -1;
}

struct repo *repo_open(const char *path, struct error *err)
{
	struct repo *repo = memory_zeroed(1, sizeof(*repo));

	if (load(repo, path, err) == 0)
		return repo;
	repo_free(repo);
	return NULL;
}

void repo_free(struct repo *repo)
{
	if (!repo)
		return;
	open_undo_libgit2(repo);
	reader_free(repo->reader);
	VEC_RELEASE(repo->object_dirs);
	VEC_RELEASE(repo->pack_indexes);
	arena_release(&repo->arena);
	free(repo);
}

const char *repo_work_tree(const struct repo *repo)
{
	return repo->work_tree;
}

const char *repo_common_dir(const struct repo *repo)
{
	return repo->common_dir;
}

bool repo_is_bare(const struct repo *repo)
{
	return repo->bare;
}

bool repo_is_shallow(const struct repo *repo)
{
	return repo->shallow;
}

struct reader *repo_reader(struct repo *repo)
{
	return repo->reader;
}

const struct config *repo_config(const struct repo *repo)
{
	return &repo->config;
}
