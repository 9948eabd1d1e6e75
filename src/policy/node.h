/* A YAML document as a tree that remembers where each part was written. */
#ifndef COMMITGATE_POLICY_NODE_H
#define COMMITGATE_POLICY_NODE_H

#include "commitgate/policy/policy.h"

enum node_type {
	NODE_NULL,
	NODE_SCALAR,
	NODE_LIST,
	NODE_MAPPING
};

struct node {
	enum node_type type;
	struct place place;
	struct span text;    /* Of a scalar; NUL-terminated. */
	bool plain;	     /* An unquoted scalar, or a list in [brackets]. */
	bool cut_by_comment; /* An unquoted scalar that is followed by " #text". */

	struct node *first, *next; /* The items of a list, or the keys of a mapping. */
	size_t count;
	struct node *value; /* Of a key. */
};

/* Rejects duplicate keys, tags, aliases, deep nesting and a second document. NULL on error. */
struct node *node_parse(struct arena *arena, const char *file, struct span text, struct error *err);
/* The value of a key, in any letter case, or NULL. */
const struct node *node_get(const struct node *mapping, const char *key);

/* Fills `err` with a message that starts with the place. Returns -1. */
PRINTF_LIKE(3, 4) int place_error(struct place place, struct error *err, const char *format, ...);
/*
 * Fails unless the node is a mapping or null, with keys from a NULL-terminated list if one is
 * given.
 */
int node_expect_mapping(const struct node *node, const char *what, const char *const *keys,
			struct error *err);

#endif
