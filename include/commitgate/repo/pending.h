/*
 * The commit that git is about to make. This asks git itself: only git knows its `-c` settings and
 * the index of the moment, and it starts in a fraction of the time that libgit2 does.
 */
#ifndef COMMITGATE_REPO_PENDING_H
#define COMMITGATE_REPO_PENDING_H

#include "commitgate/base/error.h"
#include "commitgate/commit/commit.h"
#include "commitgate/repo/config.h"

struct pending {
	struct arena *arena;
	const char *root; /* The top of the working tree, or the current directory outside one. */
	const char *merge_head; /* The path of MERGE_HEAD; NULL outside a repository. */
	struct config config;
	VEC(struct span) staged;
};

/* The arena owns all that this allocates. */
int pending_open(struct pending *pending, struct arena *arena, struct error *err);
/* Fills `staged`: 1, or 0 if the paths are unknown. With `own`, they are for a merge. */
int pending_read_staged(struct pending *pending, bool own, struct error *err);
/* The current branch, or NULL. */
int pending_branch(struct pending *pending, const char **branch, struct error *err);
/* Builds the commit. Text from a file gets the clean-up that git would give it. */
int pending_commit(struct pending *pending, struct span text, bool from_file, struct commit *commit,
		   struct error *err);

#endif
