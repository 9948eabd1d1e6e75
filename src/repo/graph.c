#include "graph.h"

static struct walk_node **slot_of(const struct graph *graph, const struct oid *id)
{
	size_t mask = ((size_t)1 << graph->slot_bits) - 1;
	uint64_t hash;

	/* An id is a hash already. Multiplying keeps ids with a chosen prefix from crowding. */
	memcpy(&hash, id->bytes, sizeof(hash));
	for (size_t i = (size_t)(hash * UINT64_C(0x9e3779b97f4a7c15) >> (64 - graph->slot_bits));;
	     i++) {
		struct walk_node **slot = &graph->slots[i & mask];

		if (!*slot || oid_equal(&(*slot)->id, id))
			return slot;
	}
}

static void grow(struct graph *graph)
{
	struct walk_node **old = graph->slots;
	size_t old_count = old ? (size_t)1 << graph->slot_bits : 0;

	graph->slot_bits = old ? graph->slot_bits + 2 : 8;
	graph->slots = memory_zeroed((size_t)1 << graph->slot_bits, sizeof(struct walk_node *));
	for (size_t i = 0; i < old_count; i++)
		if (old[i])
			*slot_of(graph, &old[i]->id) = old[i];
	free(old);
}

struct walk_node *graph_node(struct graph *graph, const struct oid *id)
{
	struct walk_node **slot;

	if (!graph->slots || graph->node_count * 2 >= (size_t)1 << graph->slot_bits)
		grow(graph);
	slot = slot_of(graph, id);
	if (!*slot) {
		*slot = ARENA_NEW(graph->arena, struct walk_node);
		(*slot)->id = *id;
		graph->node_count++;
	}
	return *slot;
}

void graph_link(struct graph *graph, struct walk_node *node, const struct commit_header *header)
{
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
	graph->slots = NULL;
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
