/*
 * Each thread takes a share of commits, reads them, and lets the walk go as far as it then can.
 * Mostly it visits the same commits next, while its core still has them. Only a thread that has
 * nothing to read is given another's. Where visits are slow, the reading runs far ahead instead,
 * and each thread visits one long run of history.
 */
#include "workers.h"

#include <stdatomic.h>

#include "commitgate/base/thread.h"

enum {
	MOST_BATCHES_WAITING = 8,
	FEWEST_FOR_THREADS = 64,
};

struct worker {
	struct workers *workers;
	struct reader *reader;
	pthread_t thread;
};

struct workers {
	struct repo *repo;
	const struct walk_plan *plan;
	struct worker *at;
	atomic_bool failed;

	pthread_mutex_t lock; /* Guards the rest. */
	pthread_cond_t wake;
	struct worklist *work;
	unsigned count, idle;
	bool started;
};

static void *run_worker(void *argument);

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

static void visit_share(const struct worker *worker, const struct share *share)
{
	struct workers *workers = worker->workers;
	struct error unused; /* The walk repeats failed visits in order, to report the first. */

	for (size_t i = 0; i < share->n; i++) {
		if (!workers->failed &&
		    workers_visit(workers->plan, (unsigned)(worker - workers->at), worker->reader,
				  share->commits[i], &unused) < 0)
			workers->failed = true;
		loaded_free(share->commits[i]);
	}
}

/* A thread that cannot be started costs only time. */
static void start_threads(struct workers *workers)
{
	struct error ignored;

	workers->started = true;
	for (; workers->count < workers->plan->jobs; workers->count++) {
		struct worker *worker = &workers->at[workers->count];

		*worker = (struct worker){ .workers = workers,
					   .reader = reader_new(workers->repo, workers->count,
								&ignored) };
		if (!worker->reader || !thread_start(&worker->thread, run_worker, worker)) {
			reader_free(worker->reader);
			break;
		}
	}
}

/* Gives up the lock for a piece of work, and leaves what else there is to another thread. */
static void step_out(struct workers *workers)
{
	if (!workers->started && workers->work->graph->node_count >= FEWEST_FOR_THREADS)
		start_threads(workers);
	if (workers->idle && worklist_has_spare(workers->work))
		pthread_cond_signal(&workers->wake);
	pthread_mutex_unlock(&workers->lock);
}

/* These three are called with the lock held, and say whether there was anything to do. */
static bool search_pack(struct workers *workers)
{
	struct ahead *ahead = &workers->work->ahead;

	if (!workers->work->awaited || !ahead_wants_search(ahead))
		return false;
	ahead_begin_search(ahead);
	step_out(workers);
	ahead_find_stretch(ahead);
	pthread_mutex_lock(&workers->lock);
	ahead_end_search(ahead);
	return true;
}

static bool read_some(const struct worker *worker, bool even_doubtful)
{
	struct workers *workers = worker->workers;
	struct share share;

	share.worker = (unsigned)(worker - workers->at);
	if (!worklist_take_reads(workers->work, even_doubtful, &share))
		return false;
	step_out(workers);
	share_read(&share, worker->reader);
	pthread_mutex_lock(&workers->lock);
	worklist_deliver(workers->work, &share);
	return true;
}

static bool visit_some(const struct worker *worker, struct backlog *backlog)
{
	struct workers *workers = worker->workers;
	struct share share;

	if (!worklist_take_visits(workers->work, backlog, &share))
		return false;
	step_out(workers);
	visit_share(worker, &share);
	pthread_mutex_lock(&workers->lock);
	return true;
}

/* In the order of what is best for this thread to do. */
static bool do_some(const struct worker *worker)
{
	struct workers *workers = worker->workers;
	struct worklist *work = workers->work;
	struct backlog *own = &work->backlogs[worker - workers->at];

	if (worklist_runs_ahead(work) && (search_pack(workers) || read_some(worker, false)))
		return true;
	if (!work->visits_are_slow && workers->count > 1 && worklist_is_narrow(work) &&
	    backlog_batches(own) < MOST_BATCHES_WAITING && read_some(worker, false))
		return true;
	return visit_some(worker, own) || search_pack(workers) || read_some(worker, false) ||
	       visit_some(worker, worklist_longest_backlog(work)) || read_some(worker, true);
}

static void *run_worker(void *argument)
{
	const struct worker *worker = argument;
	struct workers *workers = worker->workers;
	struct worklist *work = workers->work;

	pthread_mutex_lock(&workers->lock);
	while (work->awaited || work->unvisited) {
		if (do_some(worker))
			continue;
		workers->idle++;
		pthread_cond_wait(&workers->wake, &workers->lock);
		workers->idle--;
	}
	pthread_cond_broadcast(&workers->wake);
	pthread_mutex_unlock(&workers->lock);
	return NULL;
}

void workers_run(struct worklist *work, struct repo *repo)
{
	struct workers workers = { .repo = repo,
				   .plan = work->plan,
				   .at = memory_zeroed(work->jobs, sizeof(struct worker)),
				   .work = work,
				   .count = 1 };

	workers.at[0] = (struct worker){ .workers = &workers, .reader = repo_reader(repo) };
	pthread_mutex_init(&workers.lock, NULL);
	pthread_cond_init(&workers.wake, NULL);
	run_worker(&workers.at[0]);
	for (unsigned i = 1; i < workers.count; i++) {
		pthread_join(workers.at[i].thread, NULL);
		reader_free(workers.at[i].reader);
	}
	pthread_cond_destroy(&workers.wake);
	pthread_mutex_destroy(&workers.lock);
	free(workers.at);
}
