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
	struct worklist *work;
	struct queue queue;
	struct node_list *read, stack;
	struct node_list asked; /* The walk goes on once all of these have been read. */
	size_t waiting, taken, older_in_a_row;
	int64_t oldest;
	bool has_stopped;
};

static void exclude(struct bounded *walk, struct walk_node *start)
{
	VEC_PUSH(walk->stack, start);
	while (walk->stack.n) {
		struct walk_node *node = walk->stack.at[--walk->stack.n];

		if (node->flags & NODE_EXCLUDED)
			continue;
		if (node->flags & NODE_WAITING)
			walk->waiting--;
		if (node->flags & NODE_TAKEN)
			walk->taken--;
		node->flags |= NODE_EXCLUDED;
		for (size_t i = 0; i < node->parent_count; i++)
			VEC_PUSH(walk->stack, node->parents[i]);
	}
}

static void ask(struct bounded *walk, struct walk_node *node, int64_t child_time)
{
	if (node->flags & NODE_WANTED)
		return;
	/* An unreadable commit waits for ever, so the walk goes on in case something excludes it.
	 */
	if (!(node->flags & NODE_EXCLUDED)) {
		node->flags |= NODE_WAITING;
		walk->waiting++;
	}
	VEC_PUSH(walk->asked, node);
	worklist_want(walk->work, node, child_time);
}

static void drop_commit(struct walk_node *node)
{
	if (node->commit)
		loaded_free(node->commit);
	node->commit = NULL;
}

static void enqueue(struct bounded *walk, struct walk_node *node)
{
	graph_link(walk->work->graph, node->commit);
	if (node->flags & (NODE_UNREADABLE | NODE_EXCLUDED))
		drop_commit(node);
	if (node->flags & NODE_UNREADABLE)
		return;
	VEC_PUSH(*walk->read, node);
	for (size_t i = 0; (node->flags & NODE_EXCLUDED) && i < node->parent_count; i++)
		exclude(walk, node->parents[i]);
	queue_push(&walk->queue, node->time, node);
}

static void take_newest(struct bounded *walk)
{
	const struct walk_plan *plan = walk->work->plan;
	struct walk_node *node = queue_pop(&walk->queue);
	size_t parents = node->parent_count;

	if (node->flags & NODE_EXCLUDED) {
		walk->older_in_a_row =
			!walk->waiting && node->time < walk->oldest ? walk->older_in_a_row + 1 : 0;
	} else if (plan->stop && plan->stop(plan->context, &node->id)) {
		walk->has_stopped = true;
		parents = 0;
	} else {
		node->flags ^= NODE_WAITING | NODE_TAKEN;
		walk->waiting--;
		walk->taken++;
		walk->oldest = node->time < walk->oldest ? node->time : walk->oldest;
		parents = parents_followed(node, walk->work->range);
		worklist_submit(walk->work, node->commit);
		node->commit = NULL;
	}
	drop_commit(node);
	for (size_t i = 0; i < parents; i++)
		ask(walk, node->parents[i], node->time);
}

static bool goes_on(const struct bounded *walk)
{
	return walk->queue.n && !walk->has_stopped &&
	       (walk->waiting || (walk->taken && walk->older_in_a_row < SKEW_ALLOWANCE));
}

/* Commits are taken in as they were asked for, so the order of reading changes nothing. */
static void on_read(struct worklist *work, struct loaded *commit)
{
	struct bounded *walk = work->context;

	commit->node->commit = commit;
	if (work->awaited)
		return;
	VEC_EACH(node, walk->asked)
		enqueue(walk, *node);
	walk->asked.n = 0;
	while (!walk->asked.n && goes_on(walk))
		take_newest(walk);
}

void bounded_walk(struct worklist *work, struct repo *repo, struct node_list *read)
{
	struct bounded walk = { .work = work, .read = read, .oldest = INT64_MAX };
	const struct range *range = work->range;

	work->on_read = on_read;
	work->context = &walk;
	VEC_EACH(id, range->exclude)
		exclude(&walk, graph_node(work->graph, id));
	VEC_EACH(id, range->include)
		ask(&walk, graph_node(work->graph, id), INT64_MAX);
	for (size_t i = 0; i < range->exclude.n && walk.waiting; i++)
		ask(&walk, graph_node(work->graph, &range->exclude.at[i]), INT64_MAX);
	workers_run(work, repo);
	work->context = NULL;

	VEC_EACH(item, walk.queue)
		drop_commit(item->value);
	VEC_RELEASE(walk.queue);
	VEC_RELEASE(walk.stack);
	VEC_RELEASE(walk.asked);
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
