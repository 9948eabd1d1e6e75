/* A hash map from bytes to a pointer or a count. It iterates in the order of insertion. */
#ifndef COMMITGATE_BASE_MAP_H
#define COMMITGATE_BASE_MAP_H

#include "commitgate/base/arena.h"

struct map_entry {
	struct span key;
	void *value;
	size_t count;
};

/* Set `arena`, which then owns all of the map's memory, and leave the rest zero. */
struct map {
	struct arena *arena;
	struct map_entry *at;
	size_t n;
	uint32_t *slots;
	size_t slot_count;
};

/* Entries stay where they are only until the next map_put(). */
struct map_entry *map_find(const struct map *map, struct span key);
/* The value under `key`, or NULL. */
void *map_get(const struct map *map, struct span key);
/* Finds the entry, or adds a zeroed one under a copy of `key`. */
struct map_entry *map_put(struct map *map, struct span key);
/* Counts `key`, and says whether this is the first time. */
bool map_first_sight(struct map *map, struct span key);
/* A copy of the entries, highest count first, then by key. */
struct map_entry *map_by_count(const struct map *map);

#endif
