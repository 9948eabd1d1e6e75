/*
 * The commit that git is about to make. This asks git itself: only git knows its `-c` settings and
 * the index of the moment, and it starts in a fraction of the time that libgit2 does.
 */
#ifndef COMMITGATE_REPO_PENDING_H
#define COMMITGATE_REPO_PENDING_H

#include "commitgate/base/error.h"
#include "commitgate/commit/commit.h"
#include "commitgate/commit/editor.h"
#include "commitgate/repo/config.h"

struct pending {
	struct arena *arena;
	const char *root; /* The top of the working tree, or the current directory outside one. */
	const char *merge_head; /* The path of MERGE_HEAD; NULL outside a repository. */
	struct config config;
	struct span tracked; /* HEAD's names at the top and in .github, each ended by a NUL. */
	struct editor_cleanup cleanup; /* What pending_commit() did to a file. */
};

/* Nothing tells a hook of --amend. */
enum amending {
	AMEND_NO,
	AMEND_PERHAPS,
	AMEND_YES
};

/* What the commit would be if it replaced HEAD. */
struct amendment {
	enum amending likelihood;
	const char *base; /* The revision that its changes are measured from. */
	bool is_merge;
};

/* The arena owns all that these allocate. */
int pending_open(struct pending *pending, struct arena *arena, struct error *err);
/* False if HEAD certainly has no such file. */
bool pending_may_track(const struct pending *pending, const char *name);
/* The current branch, or NULL. */
int pending_branch(struct pending *pending, const char **branch, struct error *err);
/* Builds the commit. Text from a `file`, which may be NULL, gets the clean-up that git would give.
 */
int pending_commit(struct pending *pending, struct span text, const char *file,
		   struct commit *commit, struct error *err);
int pending_amendment(const struct pending *pending, const struct commit *commit,
		      struct amendment *amendment, struct error *err);
/* The paths, each ended by a NUL, that the index changes from `base`; with NULL, from HEAD. */
int pending_staged(const struct pending *pending, const char *base, struct span *paths,
		   struct error *err);

#endif
