#include "merge_graph.h"

#include <pthread.h>

enum {
	/* In steps of a search. At this price, reading adds about a quarter to the searches' time.
	 */
	READING_COST = 512
};

struct merge_graph {
	atomic_bool is_used;
	pthread_mutex_t lock;
	struct arena arena;
	struct map commits;
};

struct merge_graph *merge_graph_new(void)
{
	struct merge_graph *graph = memory_zeroed(1, sizeof(*graph));

	pthread_mutex_init(&graph->lock, NULL);
	graph->commits.arena = &graph->arena;
	return graph;
}

void merge_graph_free(struct merge_graph *graph)
{
	pthread_mutex_destroy(&graph->lock);
	arena_release(&graph->arena);
	free(graph);
}

/* The caller holds the lock. */
static struct merge_commit *find_or_add(struct merge_graph *graph, const struct oid *id)
{
	struct map_entry *entry = map_put(&graph->commits, oid_bytes(id));
	struct merge_commit *commit = entry->value;

	if (commit)
		return commit;
	entry->value = commit = ARENA_NEW(&graph->arena, struct merge_commit);
	commit->id = *id;
	commit->index = (uint32_t)graph->commits.n - 1;
	return commit;
}

/* With no header, the commit is missing. */
static void record(struct merge_graph *graph, const struct oid *id,
		   const struct commit_header *header)
{
	struct merge_commit *commit;

	pthread_mutex_lock(&graph->lock);
	commit = find_or_add(graph, id);
	if (commit->state == COMMIT_UNREAD && header) {
		commit->time = header->time;
		commit->tree = oid_from_hex(header->tree);
		commit->parent_count = (uint32_t)header->parent_count;
		commit->parents =
			ARENA_ARRAY(&graph->arena, struct merge_commit *, header->parent_count);
		for (size_t i = 0; i < header->parent_count; i++) {
			struct oid parent = oid_from_hex(commit_header_parent(header, i));

			commit->parents[i] = find_or_add(graph, &parent);
		}
		commit->state = COMMIT_READ;
	} else if (commit->state == COMMIT_UNREAD) {
		commit->time = INT64_MIN;
		commit->state = COMMIT_MISSING;
	}
	pthread_mutex_unlock(&graph->lock);
}

bool merge_graph_offer(struct merge_graph *graph, const struct oid *id,
		       const struct commit_header *header)
{
	if (!graph->is_used)
		return false;
	record(graph, id, header);
	return true;
}

int merge_commit_load(struct merge_graph *graph, struct reader *reader, struct merge_commit *commit,
		      struct error *err)
{
	struct commit_header header;
	struct object object;
	int found;

	if (commit->state != COMMIT_UNREAD)
		return 0;
	found = reader_commit(reader, &commit->id, &object, &header, err);
	if (found < 0)
		return -1;
	if (!found && !repo_is_shallow(reader_repo(reader)))
		return reader_missing(reader, &commit->id, OBJECT_COMMIT, err);
	record(graph, &commit->id, found ? &header : NULL);
	object_release(&object);
	return 0;
}

int merge_commit_require(struct reader *reader, const struct merge_commit *commit,
			 struct error *err)
{
	if (commit->state == COMMIT_READ)
		return 0;
	return reader_missing(reader, &commit->id, OBJECT_COMMIT, err);
}

struct merge_commit *merge_commit_read(struct merger *merger, struct reader *reader,
				       const struct oid *id, struct error *err)
{
	struct merge_graph *graph = merger->graph;
	struct merge_commit *commit;

	pthread_mutex_lock(&graph->lock);
	graph->is_used = true;
	commit = find_or_add(graph, id);
	pthread_mutex_unlock(&graph->lock);
	if (merge_commit_load(graph, reader, commit, err) < 0 ||
	    merge_commit_require(reader, commit, err) < 0)
		return NULL;
	return commit;
}

int merger_parent_tree(struct merger *merger, struct reader *reader,
		       const struct commit_header *header, size_t index, struct oid *tree,
		       struct error *err)
{
	const struct merge_commit *parent;
	struct oid id;

	if (!header->parent_count)
		return tree_of_first_parent(reader, header, tree, err);
	id = oid_from_hex(commit_header_parent(header, index));
	parent = merge_commit_read(merger, reader, &id, err);
	if (!parent)
		return -1;
	*tree = parent->tree;
	return 0;
}

/* Sets `latest`, or returns a parent that needs its own first. */
static struct merge_commit *try_to_set_latest(struct merge_commit *commit)
{
	int64_t latest = commit->time > 0 ? commit->time : 1;

	for (size_t i = 0; i < commit->parent_count; i++) {
		int64_t inherited = commit->parents[i]->latest;

		if (!inherited)
			return commit->parents[i];
		latest = inherited > latest ? inherited : latest;
	}
	commit->latest = latest;
	return NULL;
}

void merge_commit_find_latest(struct merger *merger, struct reader *reader,
			      struct merge_commit *commit)
{
	struct merge_commits *path = &merger->undated;
	struct error ignored; /* A search that needs the commit will report it. */

	if (!path->n && !commit->latest)
		VEC_PUSH(*path, commit);
	while (path->n && merger->credit >= READING_COST) {
		struct merge_commit *last = path->at[path->n - 1], *parent = NULL;

		merger->credit -= last->state == COMMIT_UNREAD ? READING_COST : 1;
		if (merge_commit_load(merger->graph, reader, last, &ignored) < 0 ||
		    last->state == COMMIT_MISSING)
			last->latest = INT64_MAX;
		else
			parent = try_to_set_latest(last);
		if (parent)
			VEC_PUSH(*path, parent);
		else
			path->n--;
	}
}
