/* Submodules, as a commit pins them. Nothing here fetches, or reads a checked-out file. */
#ifndef COMMITGATE_INPUTS_SUBMODULE_H
#define COMMITGATE_INPUTS_SUBMODULE_H

#include "commitgate/repo/tree.h"

/*
 * Opens a repository that has `pinned`, the commit of the submodule at `path` in `commit`. That is
 * the submodule's checkout, or else git's copy of it under modules/. Free it with repo_free().
 * NULL on error, whose code is "missing-submodule" if neither has the commit.
 */
struct repo *submodule_open(struct repo *repo, const struct oid *commit, const char *path,
			    const struct oid *pinned, struct error *err);

/* Like tree_read_file(), but the path may lead into a submodule. */
int submodule_read_file(struct repo *repo, const struct oid *commit, const char *path, size_t limit,
			struct arena *arena, struct span *content, struct error *err);

#endif
