/*
 * The order in which a pack holds its objects, from its index. This is only ever a hint: nothing is
 * unpacked here, and an index that is not understood is taken to be empty.
 */
#ifndef COMMITGATE_REPO_PACK_INDEX_H
#define COMMITGATE_REPO_PACK_INDEX_H

#include "commitgate/repo/oid.h"

struct pack_index {
	struct span file;
	const unsigned char *ids, *offsets;
	size_t count, id_size;
};

struct pack_entry {
	uint32_t offset; /* In the pack. */
	uint32_t number; /* In the index. */
};

struct pack_entries {
	struct pack_entry *at;
	size_t n, capacity;
};

/* `file` is borrowed. */
void pack_index_parse(struct pack_index *index, struct span file, size_t id_size);

/* False if the pack lacks the object, or has it past its first 2 GiB, where commits are rare. */
bool pack_index_find(const struct pack_index *index, const struct oid *id, uint32_t *offset);
/* The objects that start in the `length` bytes at `start`, in the pack's order. */
struct pack_entries pack_index_list(const struct pack_index *index, uint32_t start,
				    uint32_t length);
struct oid pack_index_id(const struct pack_index *index, uint32_t number);

#endif
