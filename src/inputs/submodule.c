#include "commitgate/inputs/submodule.h"

#include "commitgate/base/file.h"
#include "commitgate/repo/git.h"

/* The name under which .gitmodules lists this path. Git's default for a name is the path. */
static const char *name_of(struct repo *repo, const struct oid *commit, const char *path,
			   struct arena *arena, struct error *err)
{
	struct process git = { .argv = GIT_COMMAND("config", "--file", "-", "--null",
						   "--get-regexp", "^submodule\\..*\\.path$") };
	int found = tree_read_file(repo_reader(repo), commit, ".gitmodules", MEBIBYTE, arena,
				   &git.input, err);
	struct span entry, key;

	if (found < 0 || (found && process_run(&git, arena, err) < 0))
		return NULL;
	while (span_next(&git.output, '\0', &entry))
		if (span_next_line(&entry, &key) && span_equal(entry, span_of(path)) &&
		    span_eat(&key, SPAN("submodule.")) && span_eat_end(&key, SPAN(".path")))
			return arena_copy(arena, key).p;
	return path;
}

/* 1 with the repository at `directory` if it has the commit, 0 if not, -1 on error. */
static int open_with_commit(const char *directory, const struct oid *pinned, struct repo **opened,
			    struct error *err)
{
	struct object object;
	int found;

	*opened = repo_open(directory, err);
	found = *opened ? reader_stat(repo_reader(*opened), pinned, &object, err) : -1;
	if (found <= 0) {
		repo_free(*opened);
		*opened = NULL;
	}
	return found;
}

/* Git checks out no path with ".git" in it, so a change cannot have made this repository. */
static int open_checkout(const struct repo *repo, const char *path, const struct oid *pinned,
			 struct arena *arena, struct repo **opened, struct error *err)
{
	const char *root = repo_work_tree(repo);
	const char *directory = root ? path_join(arena, root, path) : NULL;

	if (!directory || os_kind(path_join(arena, directory, ".git")) == FILE_MISSING)
		return 0;
	return open_with_commit(directory, pinned, opened, err);
}

static int open_module(struct repo *repo, const struct oid *commit, const char *path,
		       const struct oid *pinned, struct arena *arena, struct repo **opened,
		       struct error *err)
{
	const char *modules = path_join(arena, repo_common_dir(repo), "modules");
	const char *name = name_of(repo, commit, path, arena, err);
	const char *directory = name ? path_join(arena, modules, name) : NULL;

	if (!directory)
		return -1;
	/* As in git, a name with ".." leads nowhere. */
	if (!path_below(modules, directory) ||
	    os_kind(path_join(arena, directory, "HEAD")) == FILE_MISSING)
		return 0;
	return open_with_commit(directory, pinned, opened, err);
}

struct repo *submodule_open(struct repo *repo, const struct oid *commit, const char *path,
			    const struct oid *pinned, struct error *err)
{
	struct repo *opened = NULL;
	struct arena arena = { 0 };
	int found = open_checkout(repo, path, pinned, &arena, &opened, err);

	if (!found)
		found = open_module(repo, commit, path, pinned, &arena, &opened, err);
	if (!found) {
		error_fill(err, "missing-submodule", "the submodule '%s' lacks commit %s", path,
			   oid_hex(pinned).text);
		error_fill_hint(err,
				"Run 'git submodule update --init', and fetch that commit in the "
				"submodule. In a bare repository, keep a mirror of the submodule "
				"at modules/NAME.");
	}
	arena_release(&arena);
	return opened;
}

int submodule_read_file(struct repo *repo, const struct oid *commit, const char *path, size_t limit,
			struct arena *arena, struct span *content, struct error *err)
{
	struct repo *submodule;
	struct tree_stop stop;
	int found;

	if (tree_follow(repo_reader(repo), commit, path, &stop, err) < 0)
		return -1;
	if (stop.kind != TREE_SUBMODULE || !path[stop.length])
		return tree_read_file(repo_reader(repo), commit, path, limit, arena, content, err);
	submodule = submodule_open(repo, commit,
				   arena_copy(arena, (struct span){ path, stop.length }).p,
				   &stop.id, err);
	if (!submodule)
		return -1;
	found = submodule_read_file(submodule, &stop.id, path + stop.length + 1, limit, arena,
				    content, err);
	repo_free(submodule);
	return found;
}
