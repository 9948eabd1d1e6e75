/* git_merge_bases() needs a git_repository, and parses every commit again for each merge. */
#include "merge_base.h"

#include <pthread.h>
#include <stdatomic.h>

#include "graph.h"

enum state {
	UNREAD,
	READ,
	MISSING /* From a shallow clone. */
};

/* Once its state is not UNREAD, it never changes, and needs no lock. */
struct merge_commit {
	_Atomic(enum state) state;
	uint32_t index, parent_count;
	int64_t time;
	struct merge_commit **parents;
	struct oid id, tree;
};

struct merge_graph {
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

/* The caller holds the lock. */
static void record(struct merge_graph *graph, struct merge_commit *commit,
		   const struct commit_header *header)
{
	commit->time = header->time;
	commit->tree = oid_from_hex(header->tree);
	commit->parent_count = (uint32_t)header->parent_count;
	commit->parents = ARENA_ARRAY(&graph->arena, struct merge_commit *, header->parent_count);
	for (size_t i = 0; i < header->parent_count; i++) {
		struct oid parent = oid_from_hex(commit_header_parent(header, i));

		commit->parents[i] = find_or_add(graph, &parent);
	}
	commit->state = READ;
}

static int load(struct merge_graph *graph, struct reader *reader, struct merge_commit *commit,
		struct error *err)
{
	struct commit_header header;
	struct object object;
	int found;

	if (commit->state != UNREAD)
		return 0;
	found = reader_commit(reader, &commit->id, &object, &header, err);
	if (found < 0)
		return -1;
	if (!found && !repo_is_shallow(reader_repo(reader)))
		return reader_missing(reader, &commit->id, OBJECT_COMMIT, err);
	pthread_mutex_lock(&graph->lock);
	if (commit->state == UNREAD && found) {
		record(graph, commit, &header);
	} else if (commit->state == UNREAD) {
		commit->time = INT64_MIN;
		commit->state = MISSING;
	}
	pthread_mutex_unlock(&graph->lock);
	object_release(&object);
	return 0;
}

static int require(struct reader *reader, const struct merge_commit *commit, struct error *err)
{
	return commit->state == READ ? 0 : reader_missing(reader, &commit->id, OBJECT_COMMIT, err);
}

struct merge_commit *merge_commit_read(struct merger *merger, struct reader *reader,
				       const struct oid *id, struct error *err)
{
	struct merge_commit *commit;

	pthread_mutex_lock(&merger->graph->lock);
	commit = find_or_add(merger->graph, id);
	pthread_mutex_unlock(&merger->graph->lock);
	if (load(merger->graph, reader, commit, err) < 0 || require(reader, commit, err) < 0)
		return NULL;
	return commit;
}

const struct oid *merge_commit_tree(const struct merge_commit *commit)
{
	return &commit->tree;
}

enum mark {
	FROM_OURS = 1 << 0,
	FROM_THEIRS = 1 << 1,
	FROM_BOTH = FROM_OURS | FROM_THEIRS,
	BELOW_BASE = 1 << 2,
	QUEUED = 1 << 3,
};

/* Both sides mark their ancestors, newest first, until all that is left lies below a base. */
struct search {
	struct merger *merger;
	struct reader *reader;
	struct error *err;
	struct queue queue;
	size_t open; /* Queued, and not below a base. */
	struct merge_commits marked;
	bool is_cut; /* It has met the end of a shallow clone. */
};

/* For a commit that has been marked. */
static unsigned char *marks_of(struct merger *merger, const struct merge_commit *commit)
{
	return &merger->marks.at[commit->index];
}

static int mark(struct search *search, struct merge_commit *commit, unsigned added)
{
	unsigned char *marks;
	unsigned old;

	while (commit->index >= search->merger->marks.n)
		VEC_PUSH(search->merger->marks, 0);
	marks = marks_of(search->merger, commit);
	old = *marks;
	if ((old & added) == added)
		return 0;
	if (!old) {
		if (load(search->merger->graph, search->reader, commit, search->err) < 0)
			return -1;
		VEC_PUSH(search->marked, commit);
		search->is_cut |= commit->state == MISSING;
	}
	*marks = (unsigned char)(old | added | QUEUED);
	if (!(old & QUEUED))
		queue_push(&search->queue, commit->time, commit);
	else if (!(old & BELOW_BASE))
		search->open--;
	if (!(*marks & BELOW_BASE))
		search->open++;
	return 0;
}

static int mark_ancestors(struct search *search)
{
	while (search->open) {
		struct merge_commit *commit = queue_pop(&search->queue);
		unsigned char *marks = marks_of(search->merger, commit);
		unsigned passed = *marks &= (unsigned char)~QUEUED;

		if (!(passed & BELOW_BASE))
			search->open--;
		if (passed == FROM_BOTH)
			passed |= BELOW_BASE;
		for (size_t i = 0; i < commit->parent_count; i++)
			if (mark(search, commit->parents[i], passed) < 0)
				return -1;
	}
	return 0;
}

/* The date of the oldest commit that this side alone has. A missing one may have any date. */
static int64_t oldest_of(const struct search *search, enum mark side)
{
	int64_t oldest = INT64_MAX;

	VEC_EACH(commit, search->marked)
		if (*marks_of(search->merger, *commit) == side && (*commit)->time < oldest)
			oldest = (*commit)->time;
	return oldest;
}

/* Where one side's history is cut off, it may go on to what seems to be the other's alone. */
static int refuse_hidden_base(const struct search *search, enum mark side)
{
	int64_t others_oldest = oldest_of(search, FROM_BOTH & ~side);

	VEC_EACH(child, search->marked) {
		for (size_t i = 0; (*child)->time >= others_oldest && i < (*child)->parent_count;
		     i++) {
			const struct merge_commit *parent = (*child)->parents[i];

			if (*marks_of(search->merger, *child) == side &&
			    *marks_of(search->merger, parent) == side &&
			    require(search->reader, parent, search->err) < 0)
				return -1;
		}
	}
	return 0;
}

static int compare_ages(const void *left, const void *right)
{
	const struct merge_commit *a = *(struct merge_commit *const *)left;
	const struct merge_commit *b = *(struct merge_commit *const *)right;

	if (a->time == b->time)
		return 0;
	return a->time < b->time ? -1 : 1;
}

static int find_bases(struct search *search, struct merge_commits tips, struct merge_commits *bases)
{
	for (size_t i = 0; i < tips.n; i++)
		if (mark(search, tips.at[i], i + 1 < tips.n ? FROM_OURS : FROM_THEIRS) < 0)
			return -1;
	if (mark_ancestors(search) < 0)
		return -1;
	if (search->is_cut && (refuse_hidden_base(search, FROM_OURS) < 0 ||
			       refuse_hidden_base(search, FROM_THEIRS) < 0))
		return -1;
	VEC_EACH(commit, search->marked) {
		if (*marks_of(search->merger, *commit) != FROM_BOTH)
			continue;
		if (require(search->reader, *commit, search->err) < 0)
			return -1;
		VEC_PUSH(*bases, *commit);
	}
	VEC_SORT(*bases, compare_ages);
	return 0;
}

int merge_bases(struct merger *merger, struct reader *reader, struct merge_commits tips,
		struct merge_commits *bases, struct error *err)
{
	struct search search = { .merger = merger, .reader = reader, .err = err };
	int status = find_bases(&search, tips, bases);

	VEC_EACH(commit, search.marked)
		*marks_of(merger, *commit) = 0;
	VEC_RELEASE(search.marked);
	VEC_RELEASE(search.queue);
	return status;
}
