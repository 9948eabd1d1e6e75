/* Objects as libgit2 or git reads them. One thread at a time uses a store. */
#ifndef COMMITGATE_REPO_OBJECT_STORE_H
#define COMMITGATE_REPO_OBJECT_STORE_H

#include "commitgate/base/file.h"
#include "commitgate/repo/reader.h"
#include "private.h"

enum {
	HEAD_SIZE = MEBIBYTE,
	LARGEST_PREFETCHED = 64 * 1024,
	/* A packed commit cannot be streamed, so finding its parents means inflating all of it. */
	LARGEST_INFLATED = 128 * MEBIBYTE,
};

struct request {
	const struct oid *id;
	bool wants_data; /* Else just the type and the size. */
	size_t limit;	 /* A larger object is left unread, */
	bool wants_head; /* or with this, all but its first HEAD_SIZE bytes. */
	struct object *object;
};

/* For a request whose object has its size. */
static inline bool request_wants_content(const struct request *request)
{
	return request->wants_data &&
	       (request->object->size <= request->limit || request->wants_head);
}

struct object_store {
	/* NULL on error. */
	void *(*open)(const struct repo *repo, unsigned worker, struct error *err);
	void (*close)(void *store);
	/* 1 if found, 0 if missing, -1 if damaged. The data comes from malloc(). */
	int (*fetch)(void *store, const struct request *request, struct error *err);
	/* As prefetch_read(), with objects zeroed. NULL if one at a time is as quick. */
	void (*fetch_batch)(void *store, const struct oid *const *ids, size_t count,
			    struct object *objects);
	enum abbreviation (*expand)(void *store, struct span hex, struct oid *id);
};

extern const struct object_store libgit2_objects, git_objects;

const char *object_type_name(enum object_type type);
/* The id that git gives an object with this content. */
struct oid object_id_of(size_t id_size, enum object_type type, struct span content);
/* Sets the type and the size from "TYPE SIZE". */
bool object_parse_header(struct object *object, struct span text);
/* Returns -1. */
int object_damaged(const struct oid *id, const char *why, struct error *err);

#endif
