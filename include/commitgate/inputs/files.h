/*
 * Where input files are read from. A file's name here is its path from the top of the repository,
 * or absolute if it lies outside; those outside always come from the disk.
 */
#ifndef COMMITGATE_INPUTS_FILES_H
#define COMMITGATE_INPUTS_FILES_H

#include "commitgate/repo/pending.h"
#include "commitgate/repo/repo.h"

/* A file that was read, and so could change the verdict. */
struct used_file {
	const char *name;
	struct span content;
	const char *sha256;
	bool is_committed; /* A commit has it just so. */
};

struct used_files {
	struct used_file *at;
	size_t n, capacity;
};

struct input_files {
	struct arena *arena;
	const char *root;	       /* The top of the working tree; NULL if there is none. */
	struct repo *repo;	       /* May be NULL for the working tree. */
	const struct pending *pending; /* With no `repo`: says which files git may have. */

	/* If not set, files come from the working tree, and from HEAD if they are not on disk. */
	bool at_revision;
	bool prefers_revision; /* They come from the working tree only if `revision` lacks them. */
	struct oid revision;   /* Zero for one that has no files. */
	/* If not zero, files are as they would be once `revision` was merged into this commit. */
	struct oid merged_into;
	struct oid fork_point; /* Of those two. It is found when it is first needed. */
	bool has_sought_fork;

	struct used_files *used; /* If set, each file that is read is added. */
	/* If set, keeps the files from outside: a gate loads more than once, and a pipe would be
	 * empty. */
	struct map *outside;
};

/* The name of a path that the user gave. */
const char *input_files_name(const struct input_files *files, const char *path);
/* The name of the file that `path` means inside the file named `from`. NULL on error. */
const char *input_files_locate(const struct input_files *files, const char *from, const char *path,
			       struct error *err);
/* 1 with the content, 0 if there is no such file, -1 on error. */
int input_files_read(struct input_files *files, const char *name, size_t limit,
		     struct span *content, struct error *err);
/* Whether the working tree has this file, but not because HEAD was checked out. */
bool input_files_is_uncommitted(const struct input_files *files, const char *name);
/* Finds the repository's own policy file: 1 with its name, 0 if there is none, -1 on error. */
int input_files_find_policy(struct input_files *files, const char **name, struct error *err);

/* Whether the error is the fault of the files' content, so that a change to them could mend it. */
bool input_is_unusable(const struct error *err);

#endif
