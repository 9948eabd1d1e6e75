/*
 * A repository and its refs. Whatever git can open is opened, through libgit2 or through git
 * itself, and gives git's answers. Only one thread at a time may use a `struct repo`.
 */
#ifndef COMMITGATE_REPO_REPO_H
#define COMMITGATE_REPO_REPO_H

#include "commitgate/base/error.h"
#include "commitgate/repo/config.h"
#include "commitgate/repo/oid.h"

#define DEEPEN_HINT                                                                                \
	"Run 'git fetch --unshallow'. In GitHub Actions, give actions/checkout 'fetch-depth: 0'; " \
	"in GitLab CI, set GIT_DEPTH to 0."

struct repo;

/*
 * Opens the repository at or above `path`. With NULL, it is the one that git would find from the
 * current directory and the GIT_* variables. Any number may be open at once, on any threads.
 */
struct repo *repo_open(const char *path, struct error *err);
void repo_free(struct repo *repo);

/* Strings returned below belong to the repository. Directories have no final slash. */
const char *repo_common_dir(const struct repo *repo);
/* NULL in a bare repository, and in any hook that receives a push. */
const char *repo_work_tree(const struct repo *repo);
bool repo_is_bare(const struct repo *repo);
bool repo_is_shallow(const struct repo *repo);
const struct config *repo_config(const struct repo *repo);

struct ref {
	const char *name;
	struct oid commit;
};

struct ref_list {
	struct ref *at;
	size_t n, capacity;
};

/*
 * From now on, HEAD and all other refs are those inside GIT_NAMESPACE, if that is set, under the
 * names that they have there.
 */
void repo_enter_namespace(struct repo *repo);
/* Refs may be remembered once read. Call this after moving one. */
void repo_forget_refs(struct repo *repo);

/* 1 with the commit that a full name leads to, 0 if it leads to none, -1 if the way is damaged. */
int repo_find_ref(struct repo *repo, const char *name, struct oid *commit, struct error *err);
/* The same, for a caller to whom a damaged ref is as good as a missing one. */
bool repo_ref(struct repo *repo, const char *name, struct oid *commit);
/* The full name that a symbolic ref holds, or NULL. The ref that HEAD names need not exist. */
const char *repo_symbolic_ref(struct repo *repo, const char *name);
/*
 * Adds the refs that match a glob and lead to commits, sorted by name. The glob starts with
 * "refs/", and its stars match slashes too.
 */
int repo_refs(struct repo *repo, const char *glob, struct ref_list *refs, struct error *err);
/* The same, for the commits alone. */
int repo_ref_tips(struct repo *repo, const char *glob, struct oid_list *tips, struct error *err);
/* The branch that HEAD names, born or not; NULL if HEAD is detached. */
const char *repo_current_branch(struct repo *repo);
/* The full name of the ref that a branch tracks, or NULL. */
const char *repo_upstream(struct repo *repo, const char *branch);
/* The name of the remote with this name or URL, or with NULL of the first. NULL if there is none.
 */
const char *repo_find_remote(struct repo *repo, const char *wanted);
/* "origin" if there is one, else the first remote, else NULL. */
const char *repo_main_remote(struct repo *repo);
/* The default branch of a remote, or with NULL of this repository. NULL if nothing shows it. */
const char *repo_default_branch(struct repo *repo, const char *remote);

/* Resolves a revision, as git spells it, to a commit. */
int repo_resolve(struct repo *repo, const char *revision, struct oid *commit, struct error *err);
/* Follows tags: 1 if `*id` is now a commit, 0 if it is another kind of object, -1 on error. */
int repo_peel(struct repo *repo, struct oid *id, struct error *err);
int repo_parents(struct repo *repo, const struct oid *commit, struct oid_list *parents,
		 struct error *err);

/* The reader for the thread that owns the repository. */
struct reader *repo_reader(struct repo *repo);

#endif
