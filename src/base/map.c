#define XXH_INLINE_ALL
#include "commitgate/base/map.h"

#include <xxhash.h>

static uint32_t *slot_of(const struct map *map, struct span key)
{
	/* Keys come from strangers. The table's address is a seed that they cannot predict. */
	size_t i = XXH3_64bits_withSeed(key.p ? key.p : "", key.n, (uintptr_t)map->slots);

	for (;; i++) {
		uint32_t *slot = &map->slots[i & (map->slot_count - 1)];

		if (!*slot || span_equal(map->at[*slot - 1].key, key))
			return slot;
	}
}

static void grow(struct map *map)
{
	const struct map_entry *old = map->at;

	map->slot_count = map->slot_count ? map->slot_count * 2 : 16;
	map->slots = ARENA_ARRAY(map->arena, uint32_t, map->slot_count);
	map->at = ARENA_ARRAY(map->arena, struct map_entry, map->slot_count / 2);
	for (size_t i = 0; i < map->n; i++) {
		map->at[i] = old[i];
		*slot_of(map, old[i].key) = (uint32_t)i + 1;
	}
}

struct map_entry *map_find(const struct map *map, struct span key)
{
	uint32_t index = map->n ? *slot_of(map, key) : 0;

	return index ? &map->at[index - 1] : NULL;
}

void *map_get(const struct map *map, struct span key)
{
	const struct map_entry *entry = map_find(map, key);

	return entry ? entry->value : NULL;
}

struct map_entry *map_put(struct map *map, struct span key)
{
	uint32_t *slot;

	if (map->n == map->slot_count / 2)
		grow(map);
	slot = slot_of(map, key);
	if (!*slot) {
		map->at[map->n].key = arena_copy(map->arena, key);
		*slot = (uint32_t)++map->n;
	}
	return &map->at[*slot - 1];
}

bool map_first_sight(struct map *map, struct span key)
{
	return map_put(map, key)->count++ == 0;
}

static int compare_counts(const void *left, const void *right)
{
	const struct map_entry *a = left, *b = right;

	if (a->count != b->count)
		return a->count > b->count ? -1 : 1;
	return span_compare(a->key, b->key);
}

struct map_entry *map_by_count(const struct map *map)
{
	struct map_entry *sorted = ARENA_ARRAY(map->arena, struct map_entry, map->n);

	for (size_t i = 0; i < map->n; i++)
		sorted[i] = map->at[i];
	memory_sort(sorted, map->n, sizeof(*sorted), compare_counts);
	return sorted;
}
