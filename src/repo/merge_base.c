/* git_merge_bases() needs a git_repository, and parses every commit again for each merge. */
#include "merge_base.h"

#include "graph.h"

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
	int64_t oldest_ours, oldest_theirs; /* Of what each side passed before it met a base. */
	bool is_cut;			    /* It has met the end of a shallow clone. */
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
		if (merge_commit_load(search->merger->graph, search->reader, commit, search->err) <
		    0)
			return -1;
		VEC_PUSH(search->marked, commit);
		search->is_cut |= commit->state == COMMIT_MISSING;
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

/*
 * Once all that one side has left lies below a base, the other can only change the result by
 * reaching a commit that the first has passed. It cannot if everything that is left is older.
 */
static bool is_decided(const struct search *search)
{
	unsigned open_sides = 0;
	int64_t latest = 0;

	VEC_EACH(item, search->queue) {
		const struct merge_commit *commit = item->value;
		unsigned marks = *marks_of(search->merger, commit);

		if (!commit->latest)
			return false;
		if (commit->latest > latest)
			latest = commit->latest;
		if (!(marks & BELOW_BASE))
			open_sides |= marks;
	}
	return (!(open_sides & FROM_OURS) && latest < search->oldest_ours) ||
	       (!(open_sides & FROM_THEIRS) && latest < search->oldest_theirs);
}

static void pass_open_commit(struct search *search, int64_t time, unsigned marks)
{
	search->open--;
	if ((marks & FROM_OURS) && time < search->oldest_ours)
		search->oldest_ours = time;
	if ((marks & FROM_THEIRS) && time < search->oldest_theirs)
		search->oldest_theirs = time;
}

static int mark_ancestors(struct search *search)
{
	for (size_t steps = 0; search->open; steps++) {
		struct merge_commit *commit;
		unsigned passed;

		/* Asking takes as long as the queue is. */
		if (steps > search->queue.n) {
			if (is_decided(search))
				break;
			steps = 0;
		}
		commit = queue_pop(&search->queue);
		passed = *marks_of(search->merger, commit) &= (unsigned char)~QUEUED;
		if (!(passed & BELOW_BASE))
			pass_open_commit(search, commit->time, passed);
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
			    merge_commit_require(search->reader, parent, search->err) < 0)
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
	for (size_t i = 0; i < tips.n; i++) {
		merge_commit_find_latest(search->merger, search->reader, tips.at[i]);
		if (mark(search, tips.at[i], i + 1 < tips.n ? FROM_OURS : FROM_THEIRS) < 0)
			return -1;
	}
	if (mark_ancestors(search) < 0)
		return -1;
	if (search->is_cut && (refuse_hidden_base(search, FROM_OURS) < 0 ||
			       refuse_hidden_base(search, FROM_THEIRS) < 0))
		return -1;
	VEC_EACH(commit, search->marked) {
		if (*marks_of(search->merger, *commit) != FROM_BOTH)
			continue;
		if (merge_commit_require(search->reader, *commit, search->err) < 0)
			return -1;
		VEC_PUSH(*bases, *commit);
	}
	VEC_SORT(*bases, compare_ages);
	return 0;
}

int merge_bases(struct merger *merger, struct reader *reader, struct merge_commits tips,
		struct merge_commits *bases, struct error *err)
{
	struct search search = { .merger = merger,
				 .reader = reader,
				 .err = err,
				 .oldest_ours = INT64_MAX,
				 .oldest_theirs = INT64_MAX };
	int status = find_bases(&search, tips, bases);

	VEC_EACH(commit, search.marked)
		*marks_of(merger, *commit) = 0;
	merger->credit += search.marked.n;
	VEC_RELEASE(search.marked);
	VEC_RELEASE(search.queue);
	return status;
}
