/* A run of neighbours in a pack, in the order in which a walk is likely to want them. */
#ifndef COMMITGATE_REPO_STRETCH_H
#define COMMITGATE_REPO_STRETCH_H

#include <stdatomic.h>

#include "graph.h"
#include "pack_index.h"

enum slot_state {
	SLOT_UNREAD,
	SLOT_READING,
	SLOT_READY,
	SLOT_DONE, /* Taken, or of no use. */
};

struct slot {
	struct oid id;
	atomic_uchar state;
	struct loaded *commit; /* Once it is ready. */
};

/* Any number of threads may read slots at once, while one takes them. */
struct stretch {
	struct slot *at;
	size_t n;
	uint32_t *table; /* From an id to its slot's number plus one, by open addressing. */
	unsigned table_bits;
	atomic_size_t position; /* Where the walk is. Slots before it are not worth reading. */
	atomic_llong held;	/* About how many bytes are ready. */

	/* For the owner. */
	size_t shared_out, users;
};

/* The `length` bytes of the pack from the object at `first`, going on or going back. */
struct stretch *stretch_new(const struct pack_index *index, uint32_t first, uint32_t length,
			    bool backwards);
void stretch_free(struct stretch *stretch);

/* NULL if the stretch lacks the id. `guess` is the number of the slot to try first. */
struct slot *stretch_find(const struct stretch *stretch, const struct oid *id, size_t guess);
/* The slot's commit, for the caller to free; or NULL, and then nobody will start to read it. */
struct loaded *stretch_take(struct slot *slot);

enum {
	STRETCH_SHARE = 256
};

/* Reads what is unread of STRETCH_SHARE slots, and returns how many commits that gave. */
size_t stretch_read(struct stretch *stretch, size_t first, struct reader *reader);

#endif
