/* What the files of this directory share about a repository. */
#ifndef COMMITGATE_REPO_PRIVATE_H
#define COMMITGATE_REPO_PRIVATE_H

#include "commitgate/repo/repo.h"

struct repo {
	struct arena arena;
	const char *directory; /* Where the search for it began, and where git runs. */
	bool is_named;	       /* By a path, so the variables that locate one do not apply. */

	/* What libgit2 or git said on opening it. */
	struct git_repository *git; /* NULL where git opened it. */
	const struct ref_store *refs;
	const char *work_tree, *common_dir;
	struct config config;
	size_t id_size;
	bool bare, shallow;

	const char *ref_prefix; /* "" outside a namespace. */
	struct map ref_folders; /* The listings that git has given, by folder. */
	/* Why git could not answer a question that has no way to fail. Later ones then do fail. */
	struct error ref_failure;

	VEC(const char *) object_dirs; /* The repository's own, then its alternates. */
	VEC(const char *) pack_indexes;
	struct reader *reader;
};

/* One of git's variables that say where a repository's parts are; NULL if it does not apply. */
const char *repo_variable(const struct repo *repo, const char *name);
/* Whether any of those variables is set and applies. */
bool repo_is_located_by_variables(const struct repo *repo);
/* How git's environment must differ from ours. `extra` is one more change, or NULL. */
const char *const *repo_env_changes(const struct repo *repo, struct arena *arena,
				    const char *extra);

/* Fills in `object_dirs` and `pack_indexes`. */
int repo_find_objects(struct repo *repo, struct error *err);

#endif
