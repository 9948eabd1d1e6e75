/*
 * What a walk has yet to read and to visit. One thread at a time may use it. The reading and the
 * visiting themselves need no worklist, so any number of threads can do those at once.
 */
#ifndef COMMITGATE_REPO_WORKLIST_H
#define COMMITGATE_REPO_WORKLIST_H

#include "ahead.h"
#include "graph.h"

enum {
	SHARE_SIZE = 128
};

/* Commits for one thread to read, or to visit. */
struct share {
	struct walk_node *nodes[SHARE_SIZE];
	struct loaded *commits[SHARE_SIZE]; /* NULL for one that has not been read. */
	size_t n;
	bool is_guessed;
	unsigned worker;
};

/* The commits that one thread read, and that wait for their visit. */
struct backlog {
	struct loaded **at;
	size_t n, capacity, bytes;
};

/* Set the first three fields, leave the rest zero, and call worklist_init(). */
struct worklist {
	struct graph *graph;
	const struct range *range;
	const struct walk_plan *plan;
	/* Takes over each commit that was wanted. One that cannot be read has no data. */
	void (*on_read)(struct worklist *work, struct loaded *commit);
	void *context;

	struct queue wanted, arrived;
	size_t awaited;
	struct ahead ahead;
	bool reads_in_batches;
	struct walk_node **guesses; /* A ring of the last that were read. */
	size_t guess_count, bytes_guessed, reads_since_guess;
	struct backlog *backlogs; /* One for each thread. */
	size_t jobs, unvisited;
	bool visits_are_slow; /* Then the backlogs are runs of history, whoever read them. */
};

void worklist_init(struct worklist *work, struct repo *repo);
void worklist_release(struct worklist *work);

/* For the walk's logic. */

/* Has a commit read, unless it was wanted before. Those of the latest `time` are read first. */
void worklist_want(struct worklist *work, struct walk_node *node, int64_t time);
/* Has a commit visited, and takes it over. */
void worklist_submit(struct worklist *work, struct loaded *commit);

/* For the threads. */

/* Takes commits to read, if there are any. Pass them to share_read(), then worklist_deliver(). */
bool worklist_take_reads(struct worklist *work, bool even_doubtful, struct share *share);
void share_read(struct share *share, struct reader *reader);
void worklist_deliver(struct worklist *work, const struct share *share);

/* How many times over there are enough commits to be worth a thread's turn. */
size_t backlog_batches(const struct backlog *backlog);
struct backlog *worklist_longest_backlog(const struct worklist *work);
/* Takes commits for the caller to visit and free, if there are enough or no more will come. */
bool worklist_take_visits(struct worklist *work, struct backlog *backlog, struct share *share);

/* Whether reading should go before visiting, as the plan's `notice` can ask. */
bool worklist_runs_ahead(const struct worklist *work);
/* Whether everything waits for a few commits, which should then be read before all else. */
bool worklist_is_narrow(const struct worklist *work);
/* Whether there is enough to do for one more thread. */
bool worklist_has_spare(const struct worklist *work);

#endif
