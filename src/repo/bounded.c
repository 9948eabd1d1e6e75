/*
 * A commit is excluded only when it has been reached from an excluded tip, so no choice of dates
 * can drop one from the range. Dates decide only when to stop looking for more to exclude.
 */
#include "bounded.h"

/* How many excluded commits older than the whole range to read, in case a clock was wrong. */
enum {
	SKEW_ALLOWANCE = 32
};

struct bounded {
	struct graph *graph;
	struct workers *workers;
	struct queue queue;
	struct node_list *read, stack;
	size_t waiting, taken;
};

static void exclude(struct bounded *walk, struct walk_node *start)
{
	VEC_PUSH(walk->stack, start);
	while (walk->stack.n) {
		struct walk_node *node = walk->stack.at[--walk->stack.n];

		if (node->flags & NODE_EXCLUDED)
			continue;
		walk->waiting -= (node->flags & NODE_WAITING) != 0;
		walk->taken -= (node->flags & NODE_TAKEN) != 0;
		node->flags |= NODE_EXCLUDED;
		for (size_t i = 0; i < node->parent_count; i++)
			VEC_PUSH(walk->stack, node->parents[i]);
	}
}

static void load(struct bounded *walk, struct walk_node *node)
{
	struct loaded commit = { .node = node }, *kept;

	if (node->flags & NODE_SEEN)
		return;
	node->flags |= NODE_SEEN;
	/*
	 * An unreadable commit waits for ever, so the walk goes on in case something excludes it.
	 */
	if (!(node->flags & NODE_EXCLUDED)) {
		node->flags |= NODE_WAITING;
		walk->waiting++;
	}
	if (!workers_read(walk->workers, &commit)) {
		node->flags |= NODE_UNREADABLE;
		return;
	}
	graph_link(walk->graph, node, &commit.header);
	VEC_PUSH(*walk->read, node);
	if (node->flags & NODE_EXCLUDED) {
		object_release(&commit.object);
		for (size_t i = 0; i < node->parent_count; i++)
			exclude(walk, node->parents[i]);
	}
	kept = memory_zeroed(1, sizeof(*kept));
	*kept = commit;
	queue_push(&walk->queue, node->time, kept);
}

void bounded_walk(struct graph *graph, struct workers *workers, const struct range *range,
		  const struct walk_plan *plan, struct node_list *read)
{
	struct bounded walk = { .graph = graph, .workers = workers, .read = read };
	int64_t oldest = INT64_MAX;
	size_t older_in_a_row = 0;

	VEC_EACH(id, range->exclude)
		exclude(&walk, graph_node(graph, id));
	VEC_EACH(id, range->include)
		load(&walk, graph_node(graph, id));
	for (size_t i = 0; i < range->exclude.n && walk.waiting; i++)
		load(&walk, graph_node(graph, &range->exclude.at[i]));

	while (walk.queue.n && (walk.waiting || (walk.taken && older_in_a_row < SKEW_ALLOWANCE))) {
		struct loaded *commit = queue_pop(&walk.queue);
		struct walk_node *node = commit->node;
		size_t parents = node->parent_count;

		if (node->flags & NODE_EXCLUDED) {
			older_in_a_row =
				!walk.waiting && node->time < oldest ? older_in_a_row + 1 : 0;
		} else if (plan->stop && plan->stop(plan->context, &node->id)) {
			loaded_free(commit);
			break;
		} else {
			node->flags ^= NODE_WAITING | NODE_TAKEN;
			walk.waiting--;
			walk.taken++;
			oldest = node->time < oldest ? node->time : oldest;
			parents = parents_followed(node, range);
			workers_submit(workers, commit);
			commit->object.data = NO_SPAN;
		}
		loaded_free(commit);
		for (size_t i = 0; i < parents; i++)
			load(&walk, node->parents[i]);
	}
	VEC_EACH(item, walk.queue)
		loaded_free(item->value);
	VEC_RELEASE(walk.queue);
	VEC_RELEASE(walk.stack);
}

static void mark_descendants(const struct node_list *read, const struct walk_node *ancestor)
{
	bool changed = true;

	VEC_EACH(node, *read)
		(*node)->flags &= (uint16_t)~NODE_MARK;
	/* Parents are mostly read after their children, so this takes few rounds. */
	while (changed) {
		changed = false;
		for (size_t i = read->n; i-- > 0;) {
			struct walk_node *node = read->at[i];

			for (size_t k = 0; k < node->parent_count && !(node->flags & NODE_MARK);
			     k++) {
				if (node->parents[k] == ancestor ||
				    (node->parents[k]->flags & NODE_MARK)) {
					node->flags |= NODE_MARK;
					changed = true;
				}
			}
		}
	}
}

/* `lost` cannot lead to its own descendants, and would not lead to commits newer than its child. */
static bool may_lead_into_range(const struct walk *walk, const struct node_list *read,
				const struct walk_node *lost, int64_t child_time)
{
	bool marked = false;

	VEC_EACH(commit, walk->commits) {
		if ((*commit)->time > child_time && (*commit)->parent_count)
			continue;
		if (!marked)
			mark_descendants(read, lost);
		marked = true;
		if (!((*commit)->flags & NODE_MARK))
			return true;
	}
	return false;
}

struct walk_node *bounded_find_doubt(const struct walk *walk, const struct node_list *read)
{
	VEC_EACH(child, *read) {
		for (size_t i = 0; ((*child)->flags & NODE_EXCLUDED) && i < (*child)->parent_count;
		     i++) {
			struct walk_node *parent = (*child)->parents[i];

			if ((parent->flags & NODE_UNREADABLE) &&
			    may_lead_into_range(walk, read, parent, (*child)->time))
				return parent;
		}
	}
	return NULL;
}
