/*
 * A worker either reads commits from the shared frontier or visits a batch of them. Where history
 * is wide, every worker reads and then visits its own batch. Where it is a single line, one worker
 * keeps reading and queues its batches for the others.
 */
#include "crew.h"

#include <pthread.h>
#include <stdatomic.h>

#include "commitgate/base/file.h"

enum {
	BATCH_COMMITS = 64,
	BATCH_BYTES = MEBIBYTE,
	MOST_QUEUED = 8,
	MOST_READ_AT_ONCE = 8,
};

struct batch {
	struct loaded at[BATCH_COMMITS];
	size_t n, bytes;
};

struct worker {
	struct crew *crew;
	struct reader *reader;
	struct batch *batch;
	pthread_t thread;
};

struct crew {
	struct repo *repo;
	const struct range *range;
	const struct walk_plan *plan;
	struct worker *workers;
	bool started;
	atomic_bool failed;

	pthread_mutex_t lock; /* Guards the rest, and the graph while the crew does the reading. */
	pthread_cond_t wake;
	struct graph *graph;
	struct queue frontier;
	VEC(struct batch *) queued;
	unsigned count, reading, idle;
};

static void *work(void *argument);

int crew_visit(const struct walk_plan *plan, unsigned worker, struct reader *reader,
	       const struct loaded *commit, struct error *err)
{
	struct walk_node *node = commit->node;
	struct walk_visit visit = { .worker = worker,
				    .reader = reader,
				    .id = &node->id,
				    .object = &commit->object,
				    .header = &commit->header };

	if (plan->visit(plan->context, &visit, &node->result, err) < 0)
		return -1;
	node->visited = true;
	return 0;
}

static void visit_batch(struct worker *worker, struct batch *batch)
{
	struct crew *crew = worker->crew;
	struct error unused; /* The walk repeats failed visits in order, to report the first. */

	for (size_t i = 0; batch && i < batch->n; i++) {
		if (!crew->failed && crew_visit(crew->plan, (unsigned)(worker - crew->workers),
						worker->reader, &batch->at[i], &unused) < 0)
			crew->failed = true;
		object_release(&batch->at[i].object);
	}
	free(batch);
}

/* Returns whether the worker's batch is now full. */
static bool add_to_batch(struct worker *worker, struct loaded commit)
{
	struct batch *batch = worker->batch;

	if (!worker->crew->plan->visit || commit.header.time < worker->crew->range->since) {
		object_release(&commit.object);
		return false;
	}
	if (!batch) {
		batch = worker->batch = memory_check(malloc(sizeof(*batch)));
		batch->n = batch->bytes = 0;
	}
	batch->at[batch->n++] = commit;
	batch->bytes += commit.object.data.n;
	return batch->n == BATCH_COMMITS || batch->bytes >= BATCH_BYTES;
}

/* A thread that cannot be started costs only time. */
static void start_threads(struct crew *crew)
{
	struct error ignored;

	crew->started = true;
	for (; crew->count < crew->plan->jobs; crew->count++) {
		struct worker *worker = &crew->workers[crew->count];

		*worker =
			(struct worker){ .crew = crew,
					 .reader = reader_new(crew->repo, crew->count, &ignored) };
		if (!worker->reader || pthread_create(&worker->thread, NULL, work, worker) != 0) {
			reader_free(worker->reader);
			return;
		}
	}
}

/* Called with the lock held, as are the functions below up to work(). */
static void hand_over_batch(struct worker *worker)
{
	struct crew *crew = worker->crew;
	struct batch *batch = worker->batch;

	worker->batch = NULL;
	if (!crew->started)
		start_threads(crew);
	if (crew->reading < crew->count && crew->queued.n < MOST_QUEUED) {
		VEC_PUSH(crew->queued, batch);
		pthread_cond_signal(&crew->wake);
		return;
	}
	pthread_mutex_unlock(&crew->lock);
	visit_batch(worker, batch);
	pthread_mutex_lock(&crew->lock);
}

static void add_to_frontier(struct crew *crew, struct walk_node *node, int64_t time)
{
	if (node->flags & NODE_SEEN)
		return;
	node->flags |= NODE_SEEN;
	queue_push(&crew->frontier, time, node);
}

static void take_in(struct worker *worker, const struct loaded *commit)
{
	struct crew *crew = worker->crew;

	if (!commit->object.data.p) {
		commit->node->flags |= NODE_UNREADABLE;
		return;
	}
	graph_link(crew->graph, commit->node, &commit->header);
	/* A child's date is near its parent's, which keeps reads close together in the pack. */
	for (size_t i = 0; i < parents_followed(commit->node, crew->range); i++)
		add_to_frontier(crew, commit->node->parents[i], commit->header.time);
	if (add_to_batch(worker, *commit))
		hand_over_batch(worker);
}

/* Takes a share of the frontier at once, since each turn with the lock moves it between cores. */
static void read_from_frontier(struct worker *worker)
{
	struct crew *crew = worker->crew;
	struct loaded commits[MOST_READ_AT_ONCE];
	size_t count = (crew->frontier.n + crew->count - 1) / crew->count;
	struct error unused; /* The walk reads the commit again to report it. */

	count = count < MOST_READ_AT_ONCE ? count : MOST_READ_AT_ONCE;
	for (size_t i = 0; i < count; i++)
		commits[i].node = queue_pop(&crew->frontier);
	crew->reading++;
	if (crew->frontier.n && crew->idle)
		pthread_cond_signal(&crew->wake);
	pthread_mutex_unlock(&crew->lock);
	for (size_t i = 0; i < count; i++)
		reader_commit(worker->reader, &commits[i].node->id, &commits[i].object,
			      &commits[i].header, &unused);
	pthread_mutex_lock(&crew->lock);
	for (size_t i = 0; i < count; i++)
		take_in(worker, &commits[i]);
	crew->reading--;
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	struct crew *crew = worker->crew;

	pthread_mutex_lock(&crew->lock);
	while (crew->frontier.n || crew->queued.n || crew->reading) {
		if (crew->frontier.n && (!crew->reading || !crew->queued.n)) {
			read_from_frontier(worker);
		} else if (crew->queued.n) {
			struct batch *batch = crew->queued.at[--crew->queued.n];

			pthread_mutex_unlock(&crew->lock);
			visit_batch(worker, batch);
			pthread_mutex_lock(&crew->lock);
		} else {
			crew->idle++;
			pthread_cond_wait(&crew->wake, &crew->lock);
			crew->idle--;
		}
	}
	pthread_cond_broadcast(&crew->wake);
	pthread_mutex_unlock(&crew->lock);
	visit_batch(worker, worker->batch);
	return NULL;
}

struct crew *crew_new(struct repo *repo, struct graph *graph, const struct range *range,
		      const struct walk_plan *plan)
{
	struct crew *crew = memory_zeroed(1, sizeof(*crew));

	crew->repo = repo;
	crew->range = range;
	crew->plan = plan;
	crew->graph = graph;
	crew->workers = memory_zeroed(plan->jobs, sizeof(*crew->workers));
	crew->workers[0] = (struct worker){ .crew = crew, .reader = repo_reader(repo) };
	crew->count = 1;
	crew->reading = 1; /* The caller counts as reading until crew_finish(). */
	pthread_mutex_init(&crew->lock, NULL);
	pthread_cond_init(&crew->wake, NULL);
	return crew;
}

void crew_submit(struct crew *crew, const struct loaded *commit)
{
	if (!add_to_batch(&crew->workers[0], *commit))
		return;
	pthread_mutex_lock(&crew->lock);
	hand_over_batch(&crew->workers[0]);
	pthread_mutex_unlock(&crew->lock);
}

void crew_add_ancestry(struct crew *crew, struct walk_node *tip)
{
	add_to_frontier(crew, tip, 0);
}

void crew_finish(struct crew *crew)
{
	pthread_mutex_lock(&crew->lock);
	crew->reading--;
	pthread_mutex_unlock(&crew->lock);
	work(&crew->workers[0]);
	for (unsigned i = 1; i < crew->count; i++) {
		pthread_join(crew->workers[i].thread, NULL);
		reader_free(crew->workers[i].reader);
	}
	pthread_cond_destroy(&crew->wake);
	pthread_mutex_destroy(&crew->lock);
	VEC_RELEASE(crew->frontier);
	VEC_RELEASE(crew->queued);
	free(crew->workers);
	free(crew);
}
