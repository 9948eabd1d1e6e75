/* Object ids. Each carries its length, which nothing outside repo/ needs to know. */
#ifndef COMMITGATE_REPO_OID_H
#define COMMITGATE_REPO_OID_H

#include "commitgate/base/memory.h"
#include "commitgate/commit/commit.h"

enum {
	OID_SHA1_SIZE = 20,
	OID_SHA256_SIZE = 32
};

/* The bytes past `size` are zero. */
struct oid {
	unsigned char bytes[OID_SHA256_SIZE];
	unsigned char size;
};

struct oid_list {
	struct oid *at;
	size_t n, capacity;
};

/* Returned by value, so that `oid_hex(id).text` can be an argument. */
struct oid_text {
	char text[2 * OID_SHA256_SIZE + 1];
};

struct oid_text oid_hex(const struct oid *id);
struct oid_text oid_short(const struct oid *id);
/* False unless `text` is a full id in hexadecimal. */
bool oid_parse(struct oid *id, struct span text);
/* For text that is already known to be a full id. */
struct oid oid_from_hex(struct span text);
/* Whether `text` is hexadecimal, and no longer than an id can be. */
bool oid_could_abbreviate(struct span text);
bool oid_is_zero(const struct oid *id);

static inline struct span oid_bytes(const struct oid *id)
{
	return (struct span){ (const char *)id->bytes, id->size };
}

static inline bool oid_equal(const struct oid *a, const struct oid *b)
{
	return !memcmp(a->bytes, b->bytes, sizeof(a->bytes));
}

/* For a table that is indexed by the highest bits. */
static inline uint32_t oid_hash(const struct oid *id)
{
	uint64_t hash;

	/* An id is a hash already. Multiplying keeps ids with a chosen prefix from crowding. */
	memcpy(&hash, id->bytes, sizeof(hash));
	return (uint32_t)(hash * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

void oid_list_extend(struct oid_list *list, const struct oid_list *more);
bool oid_list_has(const struct oid_list *list, const struct oid *id);
/* Drops repeated ids, keeping the order. */
void oid_list_unique(struct oid_list *list);

#endif
