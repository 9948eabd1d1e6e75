#include "bounded.h"

struct walker {
	struct walk *walk;
	struct repo *repo;
	const struct range *range;
	const struct walk_plan *plan;
	struct graph graph;
	struct queue queue;
};

/* With no lower bound, every ancestor is in the range, and they may be taken in any order. */
static void follow_parents(struct worklist *work, struct loaded *commit)
{
	const struct walk_node *node = commit->node;

	graph_link(work->graph, commit);
	for (size_t i = 0; i < parents_followed(node, work->range); i++)
		worklist_want(work, node->parents[i], node->time);
	if (node->flags & NODE_UNREADABLE)
		loaded_free(commit);
	else
		worklist_submit(work, commit);
}

static void read_graph(struct walker *walker, struct node_list *read)
{
	struct worklist work = { .graph = &walker->graph,
				 .range = walker->range,
				 .plan = walker->plan };

	worklist_init(&work, walker->repo);
	if (walker->range->exclude.n || walker->plan->stop) {
		bounded_walk(&work, walker->repo, read);
	} else {
		work.on_read = follow_parents;
		VEC_EACH(id, walker->range->include)
			worklist_want(&work, graph_node(&walker->graph, id), INT64_MAX);
		workers_run(&work, walker->repo);
	}
	worklist_release(&work);
}

static int report_unreadable(const struct walker *walker, const struct walk_node *node,
			     struct error *err)
{
	struct commit_header header;
	struct object object;

	if (reader_require_commit(repo_reader(walker->repo), &node->id, &object, &header, err) < 0)
		return -1;
	object_release(&object);
	error_set(err, "unreadable-object", "commit %s could not be read at first",
		  oid_hex(&node->id).text);
	return error_hint(err, "The repository changed during the walk. Try again.");
}

static int reach(struct walker *walker, struct walk_node *node, const struct walk_node *child,
		 struct error *err)
{
	bool may_end = walker->plan->stop || (child && child->time < walker->range->since);

	if (node->flags & NODE_LISTED)
		return 0;
	if ((node->flags & NODE_UNREADABLE) && !(node->flags & NODE_EXCLUDED))
		return may_end && repo_is_shallow(walker->repo)
			       ? 0
			       : report_unreadable(walker, node, err);
	node->flags |= NODE_LISTED;
	if (node->flags & NODE_EXCLUDED)
		VEC_PUSH(walker->walk->boundary, node->id);
	else if (!walker->plan->stop || (node->flags & NODE_TAKEN))
		queue_push(&walker->queue, node->time, node);
	return 0;
}

/* The order comes from the finished graph, so it is the same however the reading was shared. */
static int list_commits(struct walker *walker, struct error *err)
{
	VEC_EACH(id, walker->range->include)
		if (reach(walker, graph_node(&walker->graph, id), NULL, err) < 0)
			return -1;
	while (walker->queue.n) {
		struct walk_node *node = queue_pop(&walker->queue);

		if (node->time >= walker->range->since) {
			node->flags |= NODE_INCLUDED;
			VEC_PUSH(walker->walk->commits, node);
		}
		for (size_t i = 0; i < parents_followed(node, walker->range); i++)
			if (reach(walker, node->parents[i], node, err) < 0)
				return -1;
	}
	return 0;
}

/* An excluded tip need not be there if the range ends on it, as the parent of a shallow tip. */
static int check_exclusions(struct walker *walker, const struct node_list *read, struct error *err)
{
	const struct walk_node *doubt = bounded_find_doubt(walker->walk, read);

	VEC_EACH(id, walker->range->exclude) {
		const struct walk_node *tip = graph_node(&walker->graph, id);

		if ((tip->flags & NODE_UNREADABLE) && !(tip->flags & NODE_LISTED))
			doubt = tip;
	}
	return doubt ? report_unreadable(walker, doubt, err) : 0;
}

/* No commit leaves the walk unvisited. This is also where a failed visit gets its report. */
static int visit_the_rest(const struct walker *walker, struct error *err)
{
	struct reader *reader = repo_reader(walker->repo);

	VEC_EACH(node, walker->walk->commits) {
		struct loaded commit = { .node = *node };
		int status;

		if ((*node)->visited)
			continue;
		if (reader_require_commit(reader, &(*node)->id, &commit.object, &commit.header,
					  err) < 0)
			return -1;
		status = workers_visit(walker->plan, 0, reader, &commit, err);
		object_release(&commit.object);
		if (status < 0)
			return -1;
	}
	return 0;
}

int walk_run(struct walk *walk, struct repo *repo, const struct range *range,
	     const struct walk_plan *plan, struct error *err)
{
	struct walker walker = { .walk = walk,
				 .repo = repo,
				 .range = range,
				 .plan = plan,
				 .graph = { .arena = &walk->arena } };
	struct node_list read = { 0 };
	int status;

	*walk = (struct walk){ 0 };
	read_graph(&walker, &read);
	status = list_commits(&walker, err);
	if (!status)
		status = check_exclusions(&walker, &read, err);
	if (!status && plan->visit)
		status = visit_the_rest(&walker, err);
	VEC_RELEASE(read);
	VEC_RELEASE(walker.queue);
	graph_release(&walker.graph);
	return status;
}

void walk_release(struct walk *walk)
{
	VEC_RELEASE(walk->commits);
	VEC_RELEASE(walk->boundary);
	arena_release(&walk->arena);
}

bool walk_includes(const struct walk_node *node)
{
	return node->flags & NODE_INCLUDED;
}
