#include "graph.h"

/* Never 0, which marks an empty slot. */
static uint32_t tag_of(const struct oid *id)
{
	return oid_hash(id) | 1;
}

/* The slot of `id`, or the empty one where it belongs. With no `id`, always an empty one. */
static size_t slot_of(const struct graph *graph, uint32_t tag, const struct oid *id)
{
	size_t mask = ((size_t)1 << graph->slot_bits) - 1, i = tag >> (32 - graph->slot_bits);

	while (graph->tags[i] &&
	       !(id && graph->tags[i] == tag && oid_equal(&graph->slots[i]->id, id)))
		i = (i + 1) & mask;
	return i;
}

static void grow(struct graph *graph)
{
	struct graph old = *graph;

	graph->slot_bits = old.slots ? old.slot_bits + 1 : 8;
	graph->slots = memory_zeroed((size_t)1 << graph->slot_bits, sizeof(struct walk_node *));
	graph->tags = memory_zeroed((size_t)1 << graph->slot_bits, sizeof(uint32_t));
	for (size_t i = 0; old.slots && i < (size_t)1 << old.slot_bits; i++) {
		size_t slot;

		if (!old.tags[i])
			continue;
		slot = slot_of(graph, old.tags[i], NULL);
		graph->slots[slot] = old.slots[i];
		graph->tags[slot] = old.tags[i];
	}
	graph_release(&old);
}

struct walk_node *graph_node(struct graph *graph, const struct oid *id)
{
	uint32_t tag = tag_of(id);
	size_t slot;

	if (!graph->slots || graph->node_count >= ((size_t)3 << graph->slot_bits) / 4)
		grow(graph);
	slot = slot_of(graph, tag, id);
	if (!graph->tags[slot]) {
		graph->tags[slot] = tag;
		graph->slots[slot] = ARENA_NEW(graph->arena, struct walk_node);
		graph->slots[slot]->id = *id;
		graph->node_count++;
	}
	return graph->slots[slot];
}

void graph_link(struct graph *graph, const struct loaded *commit)
{
	const struct commit_header *header = &commit->header;
	struct walk_node *node = commit->node;

	if (!commit->object.data.p) {
		node->flags |= NODE_UNREADABLE;
		return;
	}
	node->time = header->time;
	node->parent_count = (uint32_t)header->parent_count;
	node->parents = ARENA_ARRAY(graph->arena, struct walk_node *, header->parent_count);
	for (size_t i = 0; i < header->parent_count; i++) {
		struct oid parent = oid_from_hex(commit_header_parent(header, i));

		node->parents[i] = graph_node(graph, &parent);
	}
}

void graph_release(struct graph *graph)
{
	free(graph->slots);
	free(graph->tags);
}

static bool comes_first(const struct queue_item *a, const struct queue_item *b)
{
	return a->time != b->time ? a->time > b->time : a->arrival < b->arrival;
}

void queue_push(struct queue *queue, int64_t time, void *value)
{
	struct queue_item item = { .time = time, .arrival = queue->arrivals++, .value = value };
	size_t i = queue->n;

	VEC_PUSH(*queue, item);
	for (; i && comes_first(&item, &queue->at[(i - 1) / 2]); i = (i - 1) / 2)
		queue->at[i] = queue->at[(i - 1) / 2];
	queue->at[i] = item;
}

void *queue_pop(struct queue *queue)
{
	void *first = queue->at[0].value;
	struct queue_item last = queue->at[--queue->n];
	size_t i = 0;

	for (size_t child; (child = 2 * i + 1) < queue->n; i = child) {
		if (child + 1 < queue->n && comes_first(&queue->at[child + 1], &queue->at[child]))
			child++;
		if (!comes_first(&queue->at[child], &last))
			break;
		queue->at[i] = queue->at[child];
	}
	queue->at[i] = last;
	return first;
}
