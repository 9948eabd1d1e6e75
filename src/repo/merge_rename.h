/* Pairing the files that one side deleted with those that it added. */
#ifndef COMMITGATE_REPO_MERGE_RENAME_H
#define COMMITGATE_REPO_MERGE_RENAME_H

#include "merge_step.h"

/* A file or a directory that differs between the base and one side. */
struct change {
	struct span path;
	struct version old, new;
	struct change *pair; /* The other end of a rename. */
	bool matters;	     /* It was deleted, and where it went bears on the merge. */
};

struct changes {
	struct change **at;
	size_t n, capacity;
};

/*
 * Sets `pair` as git would: for all files that are the same, and for the deleted ones that matter
 * if they are at least half alike. libgit2's measure of that is not git's.
 */
int renames_find(struct tree_pass *pass, const struct changes *changes);

/*
 * Where a file may have gone to any of several equal ones, git's choice depends on the order of a
 * hash table. This takes the one to which the commit shows that the other side's change went.
 */
int renames_choose_copies(struct remerge *remerge, const struct changes *changes);

/* The last part of a path. */
struct span path_last_name(struct span path);

#endif
