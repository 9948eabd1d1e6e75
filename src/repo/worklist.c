#include "worklist.h"

#include "commitgate/base/file.h"
#include "prefetch.h"

enum {
	BATCH_COMMITS = 64,
	BATCH_BYTES = MEBIBYTE,
	BRANCHING = 4, /* So many wanted commits are worth sharing between threads. */
	READS_BETWEEN_GUESSES = 8,
	MOST_READS = 32,
	GUESSES_KEPT = 8192,
	MOST_BYTES_GUESSED = 32 * MEBIBYTE,
	MOST_BYTES_AHEAD = 16 * MEBIBYTE,
};

void worklist_init(struct worklist *work, struct repo *repo)
{
	size_t jobs = work->jobs = work->plan->jobs ? work->plan->jobs : 1;

	work->backlogs = memory_zeroed(jobs, sizeof(*work->backlogs));
	work->reads_in_batches = prefetch_likes_batches(repo_reader(repo));
	ahead_init(&work->ahead, repo,
		   jobs > 1 || work->reads_in_batches ? (jobs + 1) * SHARE_SIZE : 0);
}

/* Takes a commit that was read before it was wanted. */
static struct loaded *adopt_guess(struct worklist *work, struct walk_node *node)
{
	struct loaded *commit = node->commit;

	node->commit = NULL;
	work->bytes_guessed -= commit->object.size;
	return commit;
}

/* If the walk wants the commit after all, it is read again. */
static void forget_guess(struct worklist *work, struct walk_node *node)
{
	if (!node || !node->commit || (node->flags & NODE_WANTED))
		return;
	loaded_free(adopt_guess(work, node));
	node->flags &= (uint16_t)~NODE_CLAIMED;
}

static void keep_guess(struct worklist *work, struct loaded *commit)
{
	struct walk_node **place;

	if (!work->guesses)
		work->guesses = memory_zeroed(GUESSES_KEPT, sizeof(struct walk_node *));
	place = &work->guesses[work->guess_count++ % GUESSES_KEPT];
	forget_guess(work, *place);
	*place = commit->node;
	commit->node->commit = commit;
	work->bytes_guessed += commit->object.size;
}

void worklist_release(struct worklist *work)
{
	for (size_t i = 0; work->bytes_guessed && i < GUESSES_KEPT; i++)
		forget_guess(work, work->guesses[i]);
	free(work->guesses);
	ahead_release(&work->ahead);
	VEC_RELEASE(work->wanted);
	VEC_RELEASE(work->arrived);
	for (size_t i = 0; i < work->jobs; i++)
		VEC_RELEASE(work->backlogs[i]);
	free(work->backlogs);
}

static void add_arrival(struct worklist *work, struct loaded *commit, bool was_guessed)
{
	if (was_guessed)
		ahead_note_hit(&work->ahead);
	else
		ahead_note_miss(&work->ahead, &commit->node->id);
	queue_push(&work->arrived, commit->header.time, commit);
}

void worklist_want(struct worklist *work, struct walk_node *node, int64_t time)
{
	if (node->flags & NODE_WANTED)
		return;
	node->flags |= NODE_WANTED;
	work->awaited++;
	if (node->commit)
		add_arrival(work, adopt_guess(work, node), true);
	else if (!(node->flags & NODE_CLAIMED))
		queue_push(&work->wanted, time, node);
}

void worklist_submit(struct worklist *work, struct loaded *commit)
{
	struct backlog *backlog = &work->backlogs[work->visits_are_slow ? 0 : commit->worker];

	if (!work->plan->visit || commit->header.time < work->range->since) {
		loaded_free(commit);
		return;
	}
	VEC_PUSH(*backlog, commit);
	backlog->bytes += commit->object.data.n;
	work->unvisited++;
}

static bool claim(struct share *share, struct walk_node *node)
{
	if (node->flags & NODE_CLAIMED)
		return false;
	node->flags |= NODE_CLAIMED;
	share->commits[share->n] = NULL;
	share->nodes[share->n++] = node;
	return true;
}

static bool guesses_are_good(const struct worklist *work)
{
	return work->reads_in_batches || ahead_is_accurate(&work->ahead);
}

/* Where history branches, threads can be kept busy without reading anything in vain. */
static bool may_guess(const struct worklist *work)
{
	return work->awaited && ahead_has_guesses(&work->ahead) &&
	       work->bytes_guessed < MOST_BYTES_GUESSED &&
	       (work->awaited < BRANCHING || guesses_are_good(work));
}

static bool take_guesses(struct worklist *work, struct share *share)
{
	const struct oid *id;

	while (share->n < SHARE_SIZE && may_guess(work) && (id = ahead_next(&work->ahead)))
		if (claim(share, graph_node(work->graph, id)))
			work->ahead.guessed++;
	if (!share->n)
		return false;
	share->is_guessed = true;
	work->reads_since_guess = 0;
	return true;
}

static bool take_wanted(struct worklist *work, struct share *share)
{
	size_t most = work->awaited < BRANCHING ? BRANCHING
						: (work->awaited + work->jobs - 1) / work->jobs;

	while (work->wanted.n && share->n < most && share->n < MOST_READS)
		claim(share, queue_pop(&work->wanted));
	work->reads_since_guess += share->n;
	return share->n > 0;
}

/* Good guesses keep to the pack's order, but they take turns with the commits that they miss. */
bool worklist_take_reads(struct worklist *work, bool even_doubtful, struct share *share)
{
	share->n = 0;
	share->is_guessed = false;
	if (guesses_are_good(work) && work->reads_since_guess >= READS_BETWEEN_GUESSES &&
	    take_guesses(work, share))
		return true;
	return take_wanted(work, share) ||
	       ((even_doubtful || guesses_are_good(work)) && take_guesses(work, share));
}

static void read_guesses(struct share *share, struct reader *reader)
{
	const struct oid *ids[SHARE_SIZE];
	struct object objects[SHARE_SIZE];

	for (size_t i = 0; i < share->n; i++)
		ids[i] = &share->nodes[i]->id;
	prefetch_read(reader, ids, share->n, objects);
	for (size_t i = 0; i < share->n; i++) {
		struct loaded *commit = memory_check(malloc(sizeof(*commit)));

		commit->node = share->nodes[i];
		commit->object = objects[i];
		if (prefetch_is_commit(&commit->object, ids[i]->size, &commit->header))
			share->commits[i] = commit;
		else
			loaded_free(commit);
	}
}

static void read_wanted(struct share *share, struct reader *reader)
{
	struct error unused; /* The walk reads the commit again to report it. */

	for (size_t i = 0, bytes = 0; i < share->n && bytes < BATCH_BYTES; i++) {
		struct loaded *commit = share->commits[i] = memory_check(malloc(sizeof(*commit)));

		*commit = (struct loaded){ .node = share->nodes[i] };
		reader_commit(reader, &commit->node->id, &commit->object, &commit->header, &unused);
		bytes += commit->object.data.n;
	}
}

void share_read(struct share *share, struct reader *reader)
{
	if (share->is_guessed)
		read_guesses(share, reader);
	else
		read_wanted(share, reader);
}

static void unclaim(struct worklist *work, struct walk_node *node)
{
	node->flags &= (uint16_t)~NODE_CLAIMED;
	if (node->flags & NODE_WANTED)
		queue_push(&work->wanted, INT64_MAX, node);
}

void worklist_deliver(struct worklist *work, const struct share *share)
{
	const struct walk_plan *plan = work->plan;
	size_t read = 0;

	for (size_t i = 0; i < share->n; i++) {
		struct loaded *commit = share->commits[i];

		if (!commit) {
			unclaim(work, share->nodes[i]);
			continue;
		}
		read++;
		commit->worker = share->worker;
		if (commit->node->flags & NODE_WANTED)
			add_arrival(work, commit, share->is_guessed);
		else
			keep_guess(work, commit);
	}
	if (share->is_guessed)
		ahead_note_read(&work->ahead, read);
	while (work->arrived.n) {
		struct loaded *commit = queue_pop(&work->arrived);

		if (plan->notice && commit->object.data.p)
			work->visits_are_slow =
				plan->notice(plan->context, &commit->node->id, &commit->header);
		work->awaited--;
		work->on_read(work, commit);
	}
}

size_t backlog_batches(const struct backlog *backlog)
{
	return backlog->n / BATCH_COMMITS + backlog->bytes / BATCH_BYTES;
}

struct backlog *worklist_longest_backlog(const struct worklist *work)
{
	struct backlog *longest = work->backlogs;

	for (size_t i = 1; i < work->jobs; i++)
		if (work->backlogs[i].n > longest->n)
			longest = &work->backlogs[i];
	return longest;
}

bool worklist_runs_ahead(const struct worklist *work)
{
	size_t bytes = 0;

	for (size_t i = 0; work->visits_are_slow && i < work->jobs; i++)
		bytes += work->backlogs[i].bytes;
	return work->visits_are_slow && bytes < MOST_BYTES_AHEAD;
}

/* Neighbouring commits share most of their trees, so each thread gets one long run of them. */
static void take_over_half(struct backlog *backlog, struct backlog *from)
{
	size_t kept = (from->n + 1) / 2;

	for (size_t i = kept; i < from->n; i++) {
		VEC_PUSH(*backlog, from->at[i]);
		backlog->bytes += from->at[i]->object.data.n;
		from->bytes -= from->at[i]->object.data.n;
	}
	from->n = kept;
}

bool worklist_take_visits(struct worklist *work, struct backlog *backlog, struct share *share)
{
	/* The last commits are shared evenly, so that the threads end together. */
	size_t most = work->awaited ? SHARE_SIZE : work->unvisited / work->jobs + 1;

	if (!backlog->n && work->visits_are_slow)
		take_over_half(backlog, worklist_longest_backlog(work));
	if (!backlog->n || (work->awaited && !backlog_batches(backlog)))
		return false;
	for (share->n = 0; share->n < most && share->n < SHARE_SIZE && share->n < backlog->n;
	     share->n++) {
		share->commits[share->n] = backlog->at[share->n];
		backlog->bytes -= backlog->at[share->n]->object.data.n;
	}
	work->unvisited -= share->n;
	backlog->n -= share->n;
	memmove(backlog->at, backlog->at + share->n, backlog->n * sizeof(struct loaded *));
	return true;
}

bool worklist_is_narrow(const struct worklist *work)
{
	return work->wanted.n && work->awaited < BRANCHING &&
	       !(may_guess(work) && guesses_are_good(work));
}

bool worklist_has_spare(const struct worklist *work)
{
	if (!work->awaited)
		return work->unvisited > 0;
	return backlog_batches(worklist_longest_backlog(work)) || work->wanted.n >= BRANCHING ||
	       may_guess(work) || ahead_wants_search(&work->ahead);
}
