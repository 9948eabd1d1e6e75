/*
 * The commit that git is about to make. This asks git itself: only git knows its `-c` settings and
 * the index of the moment, and it starts in a fraction of the time that libgit2 does.
 */
#ifndef COMMITGATE_FORGE_PENDING_H
#define COMMITGATE_FORGE_PENDING_H

#include "commitgate/rule/rule.h"

struct pending {
	struct arena *arena;
	const char *root; /* The top of the working tree, or the current directory outside one. */
	const char *merge_head; /* The path of MERGE_HEAD; NULL outside a repository. */
	struct span variables;	/* What `git var -l` prints. */
	VEC(struct span) staged;
};

/* Its `self` is a `struct pending`. The changed paths are the staged ones. */
extern const struct rule_host pending_host;

/* The arena owns all that this allocates. */
int pending_open(struct pending *pending, struct arena *arena, struct error *err);
/* Who git would make the author. Absent if git does not know. */
struct identity pending_author(const struct pending *pending);
/* The current branch, or NULL. */
int pending_branch(struct pending *pending, const char **branch, struct error *err);
/* Builds the commit. Text from a file gets the clean-up that git would give it. */
int pending_commit(struct pending *pending, struct span text, bool from_file, struct commit *commit,
		   struct error *err);

#endif
