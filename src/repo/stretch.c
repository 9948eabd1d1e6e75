#include "stretch.h"

#include "prefetch.h"

enum {
	/* Larger objects are rarely commits, and are left for the walk to read. */
	LARGEST_PACKED = 16 * 1024,
};

static void index_slots(struct stretch *stretch)
{
	size_t mask;

	for (stretch->table_bits = 1; (size_t)1 << stretch->table_bits < 2 * stretch->n;)
		stretch->table_bits++;
	mask = ((size_t)1 << stretch->table_bits) - 1;
	stretch->table = memory_zeroed(mask + 1, sizeof(*stretch->table));
	for (size_t i = 0; i < stretch->n; i++) {
		size_t place = oid_hash(&stretch->at[i].id) >> (32 - stretch->table_bits);

		while (stretch->table[place])
			place = (place + 1) & mask;
		stretch->table[place] = (uint32_t)i + 1;
	}
}

struct stretch *stretch_new(const struct pack_index *index, uint32_t first, uint32_t length,
			    bool backwards)
{
	struct stretch *stretch = memory_zeroed(1, sizeof(*stretch));
	uint32_t start = first;
	struct pack_entries entries;

	if (backwards) {
		length = length <= first ? length : first + 1;
		start = first + 1 - length;
	}
	entries = pack_index_list(index, start, length);
	stretch->n = entries.n;
	stretch->at = memory_zeroed(entries.n, sizeof(*stretch->at));
	for (size_t i = 0; i < entries.n; i++) {
		struct slot *slot = &stretch->at[backwards ? entries.n - 1 - i : i];
		bool is_small = i + 1 < entries.n &&
				entries.at[i + 1].offset - entries.at[i].offset <= LARGEST_PACKED;

		slot->id = pack_index_id(index, entries.at[i].number);
		atomic_init(&slot->state, is_small ? SLOT_UNREAD : SLOT_DONE);
	}
	VEC_RELEASE(entries);
	index_slots(stretch);
	return stretch;
}

void stretch_free(struct stretch *stretch)
{
	VEC_EACH(slot, *stretch)
		if (slot->state == SLOT_READY)
			loaded_free(slot->commit);
	free(stretch->at);
	free(stretch->table);
	free(stretch);
}

struct slot *stretch_find(const struct stretch *stretch, const struct oid *id, size_t guess)
{
	size_t mask = ((size_t)1 << stretch->table_bits) - 1;

	if (guess < stretch->n && oid_equal(&stretch->at[guess].id, id))
		return &stretch->at[guess];
	for (size_t place = oid_hash(id) >> (32 - stretch->table_bits); stretch->table[place];
	     place = (place + 1) & mask)
		if (oid_equal(&stretch->at[stretch->table[place] - 1].id, id))
			return &stretch->at[stretch->table[place] - 1];
	return NULL;
}

static bool change_state(struct slot *slot, unsigned char from, unsigned char to)
{
	return atomic_compare_exchange_strong(&slot->state, &from, to);
}

struct loaded *stretch_take(struct slot *slot)
{
	return atomic_exchange(&slot->state, SLOT_DONE) == SLOT_READY ? slot->commit : NULL;
}

/* Returns the bytes that are now ready. The walk may have read the commit itself meanwhile. */
static size_t fill(struct slot *slot, struct object *object)
{
	struct loaded *commit = memory_check(malloc(sizeof(*commit)));
	size_t size = object->size;

	commit->object = *object;
	slot->commit = commit;
	if (prefetch_is_commit(object, slot->id.size, &commit->header) &&
	    change_state(slot, SLOT_READING, SLOT_READY))
		return size;
	slot->state = SLOT_DONE;
	loaded_free(commit);
	return 0;
}

/*
 * This starts at the far end. A walk that catches up then need not wait: it reads from the near
 * end, and the two meet.
 */
size_t stretch_read(struct stretch *stretch, size_t first, struct reader *reader)
{
	size_t next = first + STRETCH_SHARE < stretch->n ? first + STRETCH_SHARE : stretch->n;
	size_t at_once = prefetch_likes_batches(reader) ? STRETCH_SHARE : 1, bytes = 0, commits = 0;
	bool has_left_commits = false;

	while (next > first && (next > stretch->position || at_once > 1) && !has_left_commits) {
		struct object objects[STRETCH_SHARE];
		const struct oid *ids[STRETCH_SHARE];
		struct slot *slots[STRETCH_SHARE];
		size_t count = 0;

		while (next > first && count < at_once) {
			slots[count] = &stretch->at[--next];
			ids[count] = &slots[count]->id;
			if (change_state(slots[count], SLOT_UNREAD, SLOT_READING))
				count++;
		}
		prefetch_read(reader, ids, count, objects);
		for (size_t i = 0; i < count; i++) {
			has_left_commits |=
				objects[i].type == OBJECT_TREE || objects[i].type == OBJECT_BLOB;
			bytes += fill(slots[i], &objects[i]);
		}
		commits += count;
	}
	stretch->held += (long long)bytes;
	return commits;
}
