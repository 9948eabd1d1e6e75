/* Reads objects. Each thread needs a reader of its own. */
#ifndef COMMITGATE_REPO_READER_H
#define COMMITGATE_REPO_READER_H

#include "commitgate/repo/repo.h"

struct reader;

enum object_type {
	OBJECT_COMMIT = 1,
	OBJECT_TREE,
	OBJECT_BLOB,
	OBJECT_TAG
};

struct object {
	enum object_type type;
	size_t size;	  /* Of the whole object. */
	struct span data; /* Owned; see object_release(). */
};

struct reader *reader_new(const struct repo *repo, unsigned worker, struct error *err);
void reader_free(struct reader *reader);
const struct repo *reader_repo(const struct reader *reader);

/* Fills in the type and size alone: 1 if found, 0 if missing, -1 if damaged. */
int reader_stat(struct reader *reader, const struct oid *id, struct object *object,
		struct error *err);
/* Reads an object of the given type and at most `limit` bytes. A missing one is an error. */
int reader_read(struct reader *reader, const struct oid *id, enum object_type type, size_t limit,
		struct object *object, struct error *err);
/*
 * Reads a commit and parses its header: 1 if found, 0 if missing, -1 if damaged. Past
 * COMMIT_SIZE_LIMIT, `data` holds only the start of it.
 */
int reader_commit(struct reader *reader, const struct oid *id, struct object *object,
		  struct commit_header *header, struct error *err);
/* The same, but a missing commit is an error. Returns 0 or -1. */
int reader_require_commit(struct reader *reader, const struct oid *id, struct object *object,
			  struct commit_header *header, struct error *err);
void object_release(struct object *object);
/* In place of object_release(), for a commit that this reader will soon be asked for again. */
void reader_keep_commit(struct reader *reader, const struct oid *id, struct object *object);

/* Says why an object that history needs is not there. Returns -1. */
int reader_missing(const struct reader *reader, const struct oid *id, enum object_type type,
		   struct error *err);

enum abbreviation {
	ABBREVIATION_UNKNOWN,
	ABBREVIATION_UNIQUE,
	ABBREVIATION_AMBIGUOUS
};
enum abbreviation reader_expand(struct reader *reader, struct span hex, struct oid *id);

#endif
