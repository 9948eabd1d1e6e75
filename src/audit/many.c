/*
 * Each thread takes a repository, audits it, stores its share of the reports and lets the rest go.
 * So only as many repositories are in memory as there are threads.
 */
#include "commitgate/base/file.h"
#include "commitgate/base/thread.h"
#include "commitgate/outcome/totals.h"
#include "member.h"

struct pool {
	const struct many *many;
	const struct run_options *options;
	const struct report_plan *reports;

	pthread_mutex_t lock; /* Guards the rest. */
	pthread_cond_t wake;
	VEC(struct member *) queue;
	size_t taken, finished;
	struct totals totals;
};

struct worker {
	struct pool *pool;
	struct part_store store;
	pthread_t thread;
};

/* A mistyped path, or a submodule that is not checked out, may lie inside some other repository. */
static int open_exactly(struct run *run, struct error *err)
{
	const char *directory = run->options->directory, *real, *top;

	if (directory && os_kind_followed(directory) != FILE_DIRECTORY)
		return error_set(err, "no-repository", "there is no such directory");
	if (run_open_repo(run, err) < 0)
		return -1;
	if (!directory)
		return 0;
	real = path_real(&run->arena, directory);
	top = repo_work_tree(run->repo);
	top = path_real(&run->arena, top ? top : repo_common_dir(run->repo));
	if (span_equal(span_of(real), span_of(top)) ||
	    span_equal(span_of(real), span_of(path_real(&run->arena, repo_common_dir(run->repo)))))
		return 0;
	error_set(err, "no-repository", "this is not a repository, but a directory inside one");
	return error_hint(err, "Clone the repository there, or name the top of the one around it.");
}

static struct run_options options_of(const struct pool *pool, const struct member *member,
				     unsigned jobs)
{
	struct run_options options = *pool->options;

	options.directory = member->place.directory;
	options.path = member->place.path;
	options.judge.jobs = jobs;
	options.judge.progress = NULL;
	options.entry.revisions = member->place.revisions;
	options.entry.revision_count = member->place.revision_count;
	if (member->place.directory)
		options.entry.ignores_event = true;
	if (!member->is_submodule)
		return options;
	/* The pins alone bound the range, and the superproject's revisions mean nothing here. */
	options.entry = (struct entry){ .kind = ENTRY_AUDIT,
					.revisions = member->place.revisions,
					.revision_count = member->place.revision_count,
					.first_parent = options.entry.first_parent,
					.ignores_event = true };
	options.inputs.policy_ref = NULL;
	options.dco.from.n = 0;
	return options;
}

static int prepare(const struct pool *pool, struct member *member, struct run *run,
		   struct run_options *options, struct error *err)
{
	const struct many *many = pool->many;

	if (member->error) {
		*err = *member->error;
		return -1;
	}
	if (open_exactly(run, err) < 0 || submodule_choose_policy(member, run, options, err) < 0)
		return -1;
	return many->prepare ? many->prepare(many->context, member->listed, run, options, err) : 0;
}

static void describe_pins(struct run *run)
{
	const struct range *range = &run->selection.range;

	run->selection.chosen_by = CHOSEN_BY_PIN;
	if (range->include.n == 1 && range->exclude.n == 1)
		run->selection.description =
			arena_format(&run->arena, "%s..%s", oid_short(range->exclude.at).text,
				     oid_short(range->include.at).text);
}

static void audit_member(struct worker *worker, struct member *member, unsigned jobs)
{
	struct pool *pool = worker->pool;
	struct run_options options = options_of(pool, member, jobs);
	struct error err = { 0 };
	struct run run;

	run_init(&run, &options);
	run.selection.context = CONTEXT_AUDIT;
	if (prepare(pool, member, &run, &options, &err) < 0)
		outcome_fail(&run.outcome, &err);
	else
		run_check(&run);
	if (member->is_submodule)
		describe_pins(&run);
	if (pool->many->submodules && run.outcome.result != RESULT_ERROR &&
	    submodules_find(member, &run, &worker->store.arena, &err) < 0)
		outcome_fail(&run.outcome, &err);
	if (pool->many->inspect)
		pool->many->inspect(pool->many->context, member->listed, &run);
	member->part = report_keep(&run.outcome, pool->reports, &worker->store);

	pthread_mutex_lock(&pool->lock);
	totals_add(&pool->totals, &run.outcome);
	for (struct member *below = member->first_submodule; below; below = below->next)
		VEC_PUSH(pool->queue, below);
	pool->finished++;
	pthread_cond_broadcast(&pool->wake);
	pthread_mutex_unlock(&pool->lock);
	run_release(&run);
}

/* With fewer repositories left than threads, each gets several. */
static struct member *take(struct pool *pool, unsigned *jobs)
{
	struct member *member = NULL;

	pthread_mutex_lock(&pool->lock);
	while (pool->taken == pool->queue.n && pool->finished < pool->queue.n)
		pthread_cond_wait(&pool->wake, &pool->lock);
	if (pool->taken < pool->queue.n) {
		size_t share = pool->options->judge.jobs / (pool->queue.n - pool->finished);

		member = pool->queue.at[pool->taken++];
		*jobs = share ? (unsigned)share : 1;
	}
	pthread_mutex_unlock(&pool->lock);
	return member;
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	struct member *member;
	unsigned jobs;

	while ((member = take(worker->pool, &jobs)))
		audit_member(worker, member, jobs);
	return NULL;
}

/* A thread that cannot be started costs only time. The arena gets what the threads kept. */
static void run_pool(struct pool *pool, struct arena *arena)
{
	size_t wanted = pool->options->judge.jobs ? pool->options->judge.jobs : 1, count = 1;
	struct worker *workers = memory_zeroed(wanted, sizeof(*workers));

	if (!pool->many->submodules && wanted > pool->queue.n)
		wanted = pool->queue.n;
	pthread_mutex_init(&pool->lock, NULL);
	pthread_cond_init(&pool->wake, NULL);
	for (size_t i = 0; i < wanted; i++)
		workers[i].pool = pool;
	while (count < wanted && thread_start(&workers[count].thread, work, &workers[count]))
		count++;
	work(&workers[0]);
	for (size_t i = 1; i < count; i++)
		pthread_join(workers[i].thread, NULL);
	for (size_t i = 0; i < count; i++)
		arena_adopt(arena, &workers[i].store.arena);
	pthread_cond_destroy(&pool->wake);
	pthread_mutex_destroy(&pool->lock);
	free(workers);
}

/* A superproject comes before its submodules, whichever was finished first. */
static void collect(struct parts *parts, const struct member *member)
{
	for (; member; member = member->next) {
		parts->at[parts->n++] = member->part;
		collect(parts, member->first_submodule);
	}
}

static void add_up(struct outcome *outcome)
{
	const struct part *first_error = NULL;
	size_t errors = 0;

	VEC_EACH(entry, *outcome->parts) {
		const struct part *part = *entry;

		tally_add(&outcome->summary, &part->summary);
		if (part->result > outcome->result)
			outcome->result = part->result;
		if (part->result == RESULT_ERROR && !errors++)
			first_error = part;
	}
	if (first_error)
		error_set(&outcome->error, first_error->error_code,
			  "%zu of %zu repositories could not be checked", errors,
			  outcome->parts->n);
}

static void describe_sum(const struct many *many, struct run *sum)
{
	const struct run_options *options = sum->options;
	struct outcome *outcome = &sum->outcome;
	const struct part *first = outcome->parts->at[0];
	const char *name = first->repository.name ? first->repository.name : first->repository.path;

	outcome->request.policies = options->inputs.policies.at;
	outcome->request.policy_count = options->inputs.policies.n;
	outcome->request.base_policy = options->inputs.base_policy;
	outcome->request.baseline = options->inputs.baseline;
	outcome->request.author = options->author;
	outcome->request.submodules = many->submodules;
	if (many->list.n > 1) {
		outcome->repository.name =
			arena_format(&sum->arena, "%s and %zu more", name, many->list.n - 1);
		return;
	}
	outcome->repository.name = name;
	outcome->repository.url = first->repository.url;
	outcome->repository.branch = first->repository.branch;
	sum->selection.description = first->range;
}

void many_audit(const struct many *many, struct run *sum, const struct report_plan *reports)
{
	struct pool pool = { .many = many, .options = sum->options, .reports = reports };
	struct member *members = ARENA_ARRAY(&sum->arena, struct member, many->list.n);
	struct parts *parts = ARENA_NEW(&sum->arena, struct parts);
	struct error err;

	for (size_t i = 0; i < many->list.n; i++) {
		members[i] =
			(struct member){ .place = many->list.at[i],
					 .listed = i,
					 .next = i + 1 < many->list.n ? &members[i + 1] : NULL };
		VEC_PUSH(pool.queue, &members[i]);
	}
	totals_init(&pool.totals, &sum->arena);
	run_pool(&pool, &sum->arena);
	parts->at = ARENA_ARRAY(&sum->arena, struct part *, pool.queue.n);
	VEC_RELEASE(pool.queue);
	collect(parts, members);

	sum->selection.context = CONTEXT_AUDIT;
	sum->outcome.parts = parts;
	totals_finish(&pool.totals, &sum->outcome);
	add_up(&sum->outcome);
	describe_sum(many, sum);
	if (sum->outcome.result == RESULT_PASS && run_require_commits(sum, &err) < 0)
		outcome_fail(&sum->outcome, &err);
}
