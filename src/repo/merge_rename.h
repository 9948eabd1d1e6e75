/* Pairing the files that one side deleted with those that it added. */
#ifndef COMMITGATE_REPO_MERGE_RENAME_H
#define COMMITGATE_REPO_MERGE_RENAME_H

#include "tree_pass.h"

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

/* The last part of a path. */
struct span path_last_name(struct span path);

#endif
