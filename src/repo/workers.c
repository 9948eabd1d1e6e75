/*
 * The caller's thread follows the parents and queues batches of commits, which the others visit.
 * With no batch to visit, they read ahead. Where history is wide, they share the frontier instead:
 * each reads from it, and then visits its own batch.
 */
#include "workers.h"

#include <pthread.h>
#include <stdatomic.h>

#include "ahead.h"
#include "commitgate/base/file.h"
#include "prefetch.h"

enum {
	BATCH_COMMITS = 64,
	BATCH_BYTES = MEBIBYTE,
	MOST_QUEUED = 8,
	MOST_READ_AT_ONCE = 8,
	BRANCHING_FRONTIER = 4,
	WIDE_FRONTIER = 16,
	MOST_NARROW_TURNS = 256,
	WAKE_EVERY = 32,
	STACK_SIZE = 8 * MEBIBYTE, /* Trees are compared by recursion, and macOS gives less. */
};

struct batch {
	struct loaded at[BATCH_COMMITS];
	size_t n, bytes;
};

struct worker {
	struct workers *workers;
	struct reader *reader;
	struct batch *batch;
	pthread_t thread;
};

struct workers {
	struct repo *repo;
	const struct range *range;
	const struct walk_plan *plan;
	struct worker *at;
	struct ahead *ahead;
	size_t commits_read; /* By the caller's thread. */
	atomic_bool failed;

	pthread_mutex_t lock; /* Guards the rest, and the graph while the workers do the reading. */
	pthread_cond_t wake;
	struct graph *graph;
	struct queue frontier;
	VEC(struct batch *) queued;
	unsigned count, reading, idle, narrow_turns;
	bool started, frontier_is_shared;
};

static void *work(void *argument);

int workers_visit(const struct walk_plan *plan, unsigned worker, struct reader *reader,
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
	struct workers *workers = worker->workers;
	struct error unused; /* The walk repeats failed visits in order, to report the first. */

	for (size_t i = 0; batch && i < batch->n; i++) {
		if (!workers->failed &&
		    workers_visit(workers->plan, (unsigned)(worker - workers->at), worker->reader,
				  &batch->at[i], &unused) < 0)
			workers->failed = true;
		object_release(&batch->at[i].object);
	}
	free(batch);
}

/* Returns whether the worker's batch is now full. */
static bool add_to_batch(struct worker *worker, struct loaded commit)
{
	struct batch *batch = worker->batch;

	if (!worker->workers->plan->visit || commit.header.time < worker->workers->range->since) {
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

/* Called with the lock held. A thread that cannot be started costs only time. */
static void start_threads(struct workers *workers)
{
	pthread_attr_t attributes;
	struct error ignored;

	if (workers->started || pthread_attr_init(&attributes) != 0)
		return;
	workers->started = true;
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	for (; workers->count < workers->plan->jobs; workers->count++) {
		struct worker *worker = &workers->at[workers->count];

		*worker = (struct worker){ .workers = workers,
					   .reader = reader_new(workers->repo, workers->count,
								&ignored) };
		if (!worker->reader ||
		    pthread_create(&worker->thread, &attributes, work, worker) != 0) {
			reader_free(worker->reader);
			break;
		}
	}
	pthread_attr_destroy(&attributes);
}

bool workers_read(struct workers *workers, struct loaded *commit)
{
	struct reader *reader = workers->at[0].reader;
	struct loaded *ready = ahead_take(workers->ahead, &commit->node->id, reader);
	struct error unused; /* The walk reads the commit again to report it. */

	if (++workers->commits_read % WAKE_EVERY == 0 && ahead_has_work(workers->ahead)) {
		pthread_mutex_lock(&workers->lock);
		start_threads(workers);
		pthread_cond_signal(&workers->wake);
		pthread_mutex_unlock(&workers->lock);
	}
	if (!ready)
		return reader_commit(reader, &commit->node->id, &commit->object, &commit->header,
				     &unused) > 0;
	commit->object = ready->object;
	commit->header = ready->header;
	free(ready);
	return true;
}

/* Called with the lock held, as are the functions below up to work(). */
static void hand_over_batch(struct worker *worker)
{
	struct workers *workers = worker->workers;
	struct batch *batch = worker->batch;

	worker->batch = NULL;
	start_threads(workers);
	if (workers->reading < workers->count && workers->queued.n < MOST_QUEUED) {
		VEC_PUSH(workers->queued, batch);
		pthread_cond_signal(&workers->wake);
		return;
	}
	pthread_mutex_unlock(&workers->lock);
	visit_batch(worker, batch);
	pthread_mutex_lock(&workers->lock);
}

static void add_to_frontier(struct workers *workers, struct walk_node *node, int64_t time)
{
	if (node->flags & NODE_SEEN)
		return;
	node->flags |= NODE_SEEN;
	queue_push(&workers->frontier, time, node);
}

static void take_in(struct worker *worker, const struct loaded *commit)
{
	struct workers *workers = worker->workers;

	if (!commit->object.data.p) {
		commit->node->flags |= NODE_UNREADABLE;
		return;
	}
	graph_link(workers->graph, commit->node, &commit->header);
	/* A child's date is near its parent's, which keeps reads close together in the pack. */
	for (size_t i = 0; i < parents_followed(commit->node, workers->range); i++)
		add_to_frontier(workers, commit->node->parents[i], commit->header.time);
	if (add_to_batch(worker, *commit))
		hand_over_batch(worker);
}

/* Sharing a wide frontier wastes no read, but a narrow one leaves threads idle. */
static void decide_on_sharing(struct worker *worker)
{
	struct workers *workers = worker->workers;
	size_t width = workers->frontier.n;

	if (workers->frontier_is_shared) {
		workers->narrow_turns = width < BRANCHING_FRONTIER ? workers->narrow_turns + 1 : 0;
		workers->frontier_is_shared = workers->narrow_turns < MOST_NARROW_TURNS;
	} else if (worker == workers->at && !prefetch_likes_batches(worker->reader) &&
		   (width >= WIDE_FRONTIER ||
		    (width >= BRANCHING_FRONTIER && !ahead_pays(workers->ahead)))) {
		ahead_pause(workers->ahead);
		workers->frontier_is_shared = true;
		workers->narrow_turns = 0;
	}
}

/* Takes a share of the frontier at once, since each turn with the lock moves it between cores. */
static void read_from_frontier(struct worker *worker)
{
	struct workers *workers = worker->workers;
	struct loaded commits[MOST_READ_AT_ONCE];
	size_t count = (workers->frontier.n + workers->count - 1) / workers->count;
	bool is_shared = workers->frontier_is_shared;
	struct error unused; /* The walk reads the commit again to report it. */

	count = count < MOST_READ_AT_ONCE ? count : MOST_READ_AT_ONCE;
	for (size_t i = 0; i < count; i++)
		commits[i].node = queue_pop(&workers->frontier);
	workers->reading++;
	if (is_shared && workers->frontier.n && workers->idle)
		pthread_cond_signal(&workers->wake);
	pthread_mutex_unlock(&workers->lock);
	for (size_t i = 0; i < count; i++) {
		if (is_shared)
			reader_commit(worker->reader, &commits[i].node->id, &commits[i].object,
				      &commits[i].header, &unused);
		else
			workers_read(workers, &commits[i]);
	}
	pthread_mutex_lock(&workers->lock);
	for (size_t i = 0; i < count; i++)
		take_in(worker, &commits[i]);
	workers->reading--;
	decide_on_sharing(worker);
	/* The caller's thread may be asleep, and no other reads a frontier that is not shared. */
	if (is_shared && !workers->frontier_is_shared)
		pthread_cond_broadcast(&workers->wake);
}

static bool may_read_frontier(const struct worker *worker)
{
	const struct workers *workers = worker->workers;

	if (workers->frontier_is_shared)
		return !workers->reading || !workers->queued.n;
	return worker == workers->at;
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	struct workers *workers = worker->workers;

	pthread_mutex_lock(&workers->lock);
	while (workers->frontier.n || workers->queued.n || workers->reading) {
		if (workers->frontier.n && may_read_frontier(worker)) {
			read_from_frontier(worker);
		} else if (workers->queued.n) {
			struct batch *batch = workers->queued.at[--workers->queued.n];

			pthread_mutex_unlock(&workers->lock);
			visit_batch(worker, batch);
			pthread_mutex_lock(&workers->lock);
		} else if (ahead_has_work(workers->ahead)) {
			pthread_mutex_unlock(&workers->lock);
			ahead_work(workers->ahead, worker->reader);
			pthread_mutex_lock(&workers->lock);
		} else {
			workers->idle++;
			pthread_cond_wait(&workers->wake, &workers->lock);
			workers->idle--;
		}
	}
	ahead_pause(workers->ahead);
	pthread_cond_broadcast(&workers->wake);
	pthread_mutex_unlock(&workers->lock);
	visit_batch(worker, worker->batch);
	return NULL;
}

struct workers *workers_new(struct repo *repo, struct graph *graph, const struct range *range,
			    const struct walk_plan *plan)
{
	struct workers *workers = memory_zeroed(1, sizeof(*workers));

	workers->repo = repo;
	workers->range = range;
	workers->plan = plan;
	workers->graph = graph;
	workers->ahead = ahead_new(repo);
	workers->at = memory_zeroed(plan->jobs, sizeof(*workers->at));
	workers->at[0] = (struct worker){ .workers = workers, .reader = repo_reader(repo) };
	workers->count = 1;
	workers->reading = 1; /* The caller counts as reading until workers_finish(). */
	pthread_mutex_init(&workers->lock, NULL);
	pthread_cond_init(&workers->wake, NULL);
	return workers;
}

void workers_submit(struct workers *workers, const struct loaded *commit)
{
	if (!add_to_batch(&workers->at[0], *commit))
		return;
	pthread_mutex_lock(&workers->lock);
	hand_over_batch(&workers->at[0]);
	pthread_mutex_unlock(&workers->lock);
}

void workers_add_ancestry(struct workers *workers, struct walk_node *tip)
{
	add_to_frontier(workers, tip, 0);
}

void workers_finish(struct workers *workers)
{
	pthread_mutex_lock(&workers->lock);
	workers->reading--;
	pthread_mutex_unlock(&workers->lock);
	work(&workers->at[0]);
	for (unsigned i = 1; i < workers->count; i++) {
		pthread_join(workers->at[i].thread, NULL);
		reader_free(workers->at[i].reader);
	}
	ahead_free(workers->ahead);
	pthread_cond_destroy(&workers->wake);
	pthread_mutex_destroy(&workers->lock);
	VEC_RELEASE(workers->frontier);
	VEC_RELEASE(workers->queued);
	free(workers->at);
	free(workers);
}
