/* The commit graph as far as a walk has seen it, and a queue that yields the newest commit. */
#ifndef COMMITGATE_REPO_GRAPH_H
#define COMMITGATE_REPO_GRAPH_H

#include "commitgate/repo/walk.h"

enum node_flag {
	NODE_WANTED = 1 << 0, /* By the walk. It may not have been read yet. */
	NODE_EXCLUDED = 1 << 1,
	NODE_UNREADABLE = 1 << 2,
	NODE_WAITING = 1 << 3, /* Wanted and not excluded, but not yet taken. */
	NODE_TAKEN = 1 << 4,
	NODE_LISTED = 1 << 5,
	NODE_INCLUDED = 1 << 6,
	NODE_MARK = 1 << 7,    /* For one pass over the graph. */
	NODE_CLAIMED = 1 << 8, /* A thread is reading it, or has. */
};

struct graph {
	struct arena *arena;
	/* Open addressing. A slot's tag is part of its hash, so that a search reads few nodes. */
	struct walk_node **slots;
	uint32_t *tags;
	size_t slot_bits, node_count;
};

/* A commit that has been read. */
struct loaded {
	struct walk_node *node;
	struct object object;
	struct commit_header header;
	unsigned worker; /* Who read it. */
};

/* For one that came from malloc(). */
static inline void loaded_free(struct loaded *commit)
{
	object_release(&commit->object);
	free(commit);
}

/* Finds or adds a node. */
struct walk_node *graph_node(struct graph *graph, const struct oid *id);
/* Records the commit's date and parents; or if it has no data, that it is unreadable. */
void graph_link(struct graph *graph, const struct loaded *commit);
void graph_release(struct graph *graph);

static inline size_t parents_followed(const struct walk_node *node, const struct range *range)
{
	if (range->tips_only)
		return 0;
	return range->first_parent && node->parent_count ? 1 : node->parent_count;
}

struct queue_item {
	int64_t time;
	size_t arrival; /* Breaks ties as git does: first in, first out. */
	void *value;
};

struct queue {
	struct queue_item *at;
	size_t n, capacity, arrivals;
};

void queue_push(struct queue *queue, int64_t time, void *value);
void *queue_pop(struct queue *queue);

#endif
