/* Reading trees entry by entry, within limits. Comparing and merging are built on this. */
#ifndef COMMITGATE_REPO_TREE_PASS_H
#define COMMITGATE_REPO_TREE_PASS_H

#include "commitgate/base/buf.h"
#include "commitgate/repo/tree.h"
#include "object_store.h"

/* Git takes every mode that a tree can spell for one of these. */
enum mode {
	MODE_ABSENT = 0,
	MODE_TREE = 040000,
	MODE_FILE = 0100644,
	MODE_EXECUTABLE = 0100755,
	MODE_LINK = 0120000,
	MODE_SUBMODULE = 0160000,
};

/* What a tree has under one name. Zero means nothing. */
struct version {
	enum mode mode;
	struct oid id;
};

static inline bool version_equal(const struct version *a, const struct version *b)
{
	return a->mode == b->mode && oid_equal(&a->id, &b->id);
}

static inline bool version_is_file(const struct version *version)
{
	return version->mode == MODE_FILE || version->mode == MODE_EXECUTABLE;
}

static inline struct version version_of_tree(struct oid id)
{
	return (struct version){ MODE_TREE, id };
}

/* Git's test: a NUL near the start. */
static inline bool blob_is_binary(struct span content)
{
	return span_find_byte(span_take(content, 8000), '\0') != NULL;
}

/* How many bytes all the sides start with alike. */
size_t spans_shared_start(const struct span *sides, size_t count);

/* One piece of work on the trees of one commit. Trees that it reads last until it ends. */
struct tree_pass {
	struct reader *reader;
	struct tree_cache *cache;
	struct error *err;
	size_t id_size;
	struct buf path; /* Of the entry at hand. A directory's ends in a slash. */
	size_t depth, object_bytes, path_bytes, ids_given;
	struct arena arena; /* Released when the pass ends. */
	struct map made;    /* Objects that exist in memory alone, by id. */
};

/* Only one pass at a time may use a cache. */
void tree_pass_begin(struct tree_pass *pass, struct reader *reader, struct tree_cache *cache,
		     size_t id_size, struct error *err);
void tree_pass_end(struct tree_pass *pass);

/* The content of an object if it is at hand, or NULL if it would have to be read. */
const struct span *tree_pass_peek(struct tree_pass *pass, const struct oid *id,
				  enum object_type type);
/* The content of a directory, which is empty if that is absent. */
int tree_pass_read(struct tree_pass *pass, const struct version *tree, struct span *content);

struct blob {
	struct span content;
	struct object uncached; /* Holds the content if nothing else does. Release it after use. */
};

/* An absent file is empty. */
int tree_pass_read_blob(struct tree_pass *pass, const struct version *file, struct blob *blob);
/* A new id that no hash gives, for an object that need not be hashed. */
struct oid tree_pass_unused_id(struct tree_pass *pass);
/* Lets the rest of the pass read an object that the repository may not have. */
int tree_pass_keep(struct tree_pass *pass, const struct oid *id, struct span content);

/* One name, with what each of the trees that are read side by side has under it. */
enum {
	TREE_MOST_SIDES = 3
};
struct tree_row {
	struct span same; /* The entries before it, which all sides share, as they are stored. */
	struct span name;
	bool is_tree;
	struct version sides[TREE_MOST_SIDES];
};

/*
 * Takes the next name whose entries differ from the contents `rest`: 1 if there is one, 0 at the
 * end, where only `same` is set, or -1. A file and a directory of one name are two rows.
 */
int tree_next_difference(struct tree_pass *pass, struct span *rest, size_t count,
			 struct tree_row *row);
/* Adds the row's name to the path. Call tree_pass_leave() afterwards, even if this fails. */
int tree_pass_enter(struct tree_pass *pass, const struct tree_row *row);
void tree_pass_leave(struct tree_pass *pass, const struct tree_row *row);

/* Moves `*at` to what it has under `name`. Only a directory has anything. */
int tree_pass_descend(struct tree_pass *pass, struct version *at, struct span name);

/* Gets each file and directory that differs, with the pass's path set to it. */
typedef void tree_change_fn(void *context, struct span path, const struct version *old,
			    const struct version *new);
int tree_pass_compare(struct tree_pass *pass, const struct version *old, const struct version *new,
		      tree_change_fn *changed, void *context);

#endif
