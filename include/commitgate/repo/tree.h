/* What commits hold: changed paths, and files. */
#ifndef COMMITGATE_REPO_TREE_H
#define COMMITGATE_REPO_TREE_H

#include "commitgate/base/map.h"
#include "commitgate/repo/reader.h"

/* The trees and files that one thread read last, which nearby commits share. Zero is empty. */
struct tree_cache {
	struct tree_generation {
		struct arena arena;
		struct map objects;
		size_t bytes;
	} generations[2];
	unsigned young;
	struct oid empty_tree;
};

struct path_list {
	struct span *at;
	size_t n, capacity;
};

void tree_cache_release(struct tree_cache *cache);

/* For a root commit, that is the empty tree. */
int tree_of_first_parent(struct reader *reader, const struct commit_header *header,
			 struct oid *tree, struct error *err);

/*
 * Adds the paths in which a commit differs from the tree `since`, or with NULL from its first
 * parent. A rename is two paths. `arena` holds the text.
 */
int tree_changed_paths(struct reader *reader, struct tree_cache *cache,
		       const struct commit_header *header, const struct oid *since,
		       struct arena *arena, struct path_list *paths, struct error *err);

/* Where a path leads in a commit. */
struct tree_stop {
	enum tree_kind {
		TREE_NOTHING,
		TREE_FILE,
		TREE_DIRECTORY,
		TREE_LINK,
		TREE_SUBMODULE
	} kind;
	struct oid id;
	size_t length; /* Of the part of the path that led there. */
};

/* Follows `path` until it ends, or meets an entry that is not a directory. */
int tree_follow(struct reader *reader, const struct oid *commit, const char *path,
		struct tree_stop *stop, struct error *err);

/* Adds the names of the directories and submodules in `directory` of a tree. "" is its top. */
int tree_list_directories(struct reader *reader, const struct oid *tree, struct span directory,
			  struct arena *arena, struct path_list *names, struct error *err);

/* A file of a commit: 1 with its content, 0 if the commit has none there, -1 on error. */
int tree_read_file(struct reader *reader, const struct oid *commit, const char *path, size_t limit,
		   struct arena *arena, struct span *content, struct error *err);

#endif
