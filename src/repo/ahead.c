#include "ahead.h"

#include <pthread.h>

#include "commitgate/base/file.h"
#include "prefetch.h"
#include "private.h"
#include "stretch.h"

enum {
	/* A short walk never reads an index, and a walk reads a large one only once it is long. */
	FIRST_PATIENCE = 128,
	OBJECTS_PER_COMMIT_READ = 2048,
	LEAST_PATIENCE = 16,
	MOST_PATIENCE = 1024,
	CLUES = 8,

	SHORTEST_STRETCH = MEBIBYTE / 4,
	LONGEST_STRETCH = 2 * MEBIBYTE, /* Or BYTES_PER_OBJECT, since each takes a scan. */
	BYTES_PER_OBJECT = 4,

	FURTHEST_AHEAD = 8 * STRETCH_SHARE,
	MOST_HELD = 32 * MEBIBYTE,
	LARGEST_STEP = 8,
	REPORT_EVERY = 16,
};

/* The last commits that no stretch had, oldest first. They show where the walk is heading. */
struct clues {
	struct oid ids[CLUES];
	size_t commits_read;
};

struct ahead {
	const struct repo *repo;

	/* The walk's own. */
	struct stretch *walked;
	struct clues recent;
	size_t asked, taken, missed, doubt, patience;
	size_t last, position, found_here, bytes_taken;

	/* For the one thread that is making a stretch. */
	struct pack_index *indexes;
	size_t indexes_open;
	uint32_t length;

	atomic_bool is_paused;
	atomic_size_t read, allowance; /* Commits read ahead, and how many may be. */
	pthread_mutex_t lock;	       /* Guards the rest, and the owner's part of each stretch. */
	struct stretch *newest;
	struct clues clues;
	enum {
		NOT_WANTED,
		WANTED,
		BEING_MADE
	} next;
};

struct ahead *ahead_new(const struct repo *repo)
{
	struct ahead *ahead = memory_zeroed(1, sizeof(*ahead));

	ahead->repo = repo;
	ahead->patience = FIRST_PATIENCE;
	ahead->allowance = FURTHEST_AHEAD;
	ahead->length = SHORTEST_STRETCH;
	pthread_mutex_init(&ahead->lock, NULL);
	return ahead;
}

/* Called with the lock held, or after the other threads have ended. */
static void let_go(struct stretch *stretch)
{
	if (stretch && --stretch->users == 0)
		stretch_free(stretch);
}

void ahead_free(struct ahead *ahead)
{
	let_go(ahead->walked);
	let_go(ahead->newest);
	for (size_t i = 0; i < ahead->indexes_open; i++)
		if (ahead->indexes[i].file.p)
			os_unmap(ahead->indexes[i].file);
	free(ahead->indexes);
	pthread_mutex_destroy(&ahead->lock);
	free(ahead);
}

static const struct pack_index *index_with(struct ahead *ahead, const struct oid *id)
{
	const struct repo *repo = ahead->repo;
	uint32_t offset;

	if (!ahead->indexes)
		ahead->indexes = memory_zeroed(repo->pack_indexes.n, sizeof(*ahead->indexes));
	for (size_t i = 0; i < repo->pack_indexes.n; i++) {
		if (i == ahead->indexes_open)
			pack_index_parse(&ahead->indexes[ahead->indexes_open++],
					 os_map(repo->pack_indexes.at[i]), repo->id_size);
		if (pack_index_find(&ahead->indexes[i], id, &offset))
			return &ahead->indexes[i];
	}
	return NULL;
}

/* Git packs the newest commit first, and `git fast-import` the oldest. NULL if none would pay. */
static struct stretch *make_stretch(struct ahead *ahead, const struct clues *clues)
{
	const struct pack_index *index = index_with(ahead, &clues->ids[CLUES - 1]);
	uint32_t lowest = UINT32_MAX, highest = 0, previous = 0, offset, length = ahead->length;
	size_t steps = 0, steps_back = 0;
	bool backwards;

	if (!index || index->count / OBJECTS_PER_COMMIT_READ > clues->commits_read)
		return NULL;
	for (size_t i = 0; i < CLUES; i++) {
		if (!pack_index_find(index, &clues->ids[i], &offset))
			continue;
		steps++;
		if (offset < previous)
			steps_back++;
		lowest = offset < lowest ? offset : lowest;
		highest = offset > highest ? offset : highest;
		previous = offset;
	}
	if (length < LONGEST_STRETCH || length / BYTES_PER_OBJECT < index->count)
		ahead->length = length <= INT32_MAX / 2 ? 2 * length : length;
	backwards = 4 * steps_back >= 3 * steps;
	return stretch_new(index, backwards ? highest : lowest, length, backwards);
}

/* Called with the lock held. The number of the next slot to share out, or SIZE_MAX. */
static size_t next_share(const struct ahead *ahead)
{
	const struct stretch *stretch = ahead->newest;
	size_t position, next;

	if (!stretch || ahead->is_paused || stretch->held > MOST_HELD ||
	    ahead->read > ahead->allowance)
		return SIZE_MAX;
	position = stretch->position;
	next = stretch->shared_out > position ? stretch->shared_out : position;
	return next < stretch->n && next < position + FURTHEST_AHEAD ? next : SIZE_MAX;
}

bool ahead_has_work(struct ahead *ahead)
{
	bool has_work;

	pthread_mutex_lock(&ahead->lock);
	has_work = ahead->next == WANTED || next_share(ahead) != SIZE_MAX;
	pthread_mutex_unlock(&ahead->lock);
	return has_work;
}

/* These two are called with the lock held, and give it up meanwhile. */
static void replace_stretch(struct ahead *ahead)
{
	struct clues clues = ahead->clues;
	struct stretch *stretch;

	ahead->next = BEING_MADE;
	pthread_mutex_unlock(&ahead->lock);
	stretch = make_stretch(ahead, &clues);
	pthread_mutex_lock(&ahead->lock);
	ahead->next = NOT_WANTED;
	if (stretch) {
		let_go(ahead->newest);
		ahead->newest = stretch;
		stretch->users = 1;
	}
}

static void read_share(struct ahead *ahead, size_t first, struct reader *reader)
{
	struct stretch *stretch = ahead->newest;

	stretch->shared_out = first + STRETCH_SHARE;
	stretch->users++;
	pthread_mutex_unlock(&ahead->lock);
	ahead->read += stretch_read(stretch, first, reader);
	pthread_mutex_lock(&ahead->lock);
	let_go(stretch);
}

bool ahead_work(struct ahead *ahead, struct reader *reader)
{
	bool worked = true;
	size_t first;

	pthread_mutex_lock(&ahead->lock);
	first = next_share(ahead);
	if (ahead->next == WANTED)
		replace_stretch(ahead);
	else if (first != SIZE_MAX)
		read_share(ahead, first, reader);
	else
		worked = false;
	pthread_mutex_unlock(&ahead->lock);
	return worked;
}

void ahead_pause(struct ahead *ahead)
{
	pthread_mutex_lock(&ahead->lock);
	ahead->is_paused = true;
	if (ahead->next == WANTED)
		ahead->next = NOT_WANTED;
	if (ahead->newest)
		ahead->newest->position = ahead->newest->n;
	pthread_mutex_unlock(&ahead->lock);
}

/* Called with the lock held. Until a stretch proves of use, they are made ever more rarely. */
static void ask_for_stretch(struct ahead *ahead)
{
	for (size_t i = 0; i < CLUES; i++)
		ahead->clues.ids[i] = ahead->recent.ids[(ahead->missed + i) % CLUES];
	ahead->clues.commits_read = ahead->asked;
	ahead->next = WANTED;
	ahead->doubt = 0;
	if (ahead->patience < MOST_PATIENCE)
		ahead->patience *= 2;
}

/* Moves on to a stretch that is ready, or asks for one once most commits lie outside this one. */
static void note_miss(struct ahead *ahead, const struct oid *id, struct reader *reader)
{
	ahead->recent.ids[ahead->missed++ % CLUES] = *id;
	ahead->doubt++;
	pthread_mutex_lock(&ahead->lock);
	if (ahead->newest == ahead->walked && ahead->next == NOT_WANTED &&
	    ahead->doubt >= ahead->patience && ahead->repo->pack_indexes.n) {
		ask_for_stretch(ahead);
		if (prefetch_likes_batches(reader))
			replace_stretch(ahead);
	}
	if (ahead->newest != ahead->walked) {
		let_go(ahead->walked);
		ahead->walked = ahead->newest;
		ahead->walked->users++;
		ahead->doubt = ahead->found_here = ahead->bytes_taken = 0;
	}
	pthread_mutex_unlock(&ahead->lock);
}

/* Small steps keep the position in the middle of what is asked for, however far some of it lies. */
static void note_find(struct ahead *ahead, size_t number)
{
	size_t position = ahead->found_here ? ahead->position : number;

	if (number > position + LARGEST_STEP)
		ahead->position = position + LARGEST_STEP;
	else if (number + LARGEST_STEP < position)
		ahead->position = position - LARGEST_STEP;
	else
		ahead->position = number;
	ahead->last = number;
	if (ahead->doubt)
		ahead->doubt--;
	if (ahead->found_here == STRETCH_SHARE)
		ahead->patience = LEAST_PATIENCE;
	if (ahead->found_here++ % REPORT_EVERY == 0) {
		ahead->walked->position = ahead->position;
		ahead->walked->held -= (long long)ahead->bytes_taken;
		ahead->bytes_taken = 0;
		/* Where over half is read in vain, only enough goes on to notice a change. */
		ahead->allowance = FURTHEST_AHEAD + 2 * ahead->taken + ahead->asked / 8;
	}
}

/* Where one object costs as much as ten in a batch, the walk reads in batches too. */
static void read_batch_with(struct ahead *ahead, const struct slot *slot, struct reader *reader)
{
	if (slot->state == SLOT_UNREAD && ahead->walked->held <= MOST_HELD)
		ahead->read += stretch_read(ahead->walked, ahead->last, reader);
	while (slot->state == SLOT_READING && ahead_work(ahead, reader))
		continue;
}

struct loaded *ahead_take(struct ahead *ahead, const struct oid *id, struct reader *reader)
{
	struct slot *slot = ahead->walked ? stretch_find(ahead->walked, id, ahead->last + 1) : NULL;
	struct loaded *commit;

	ahead->asked++;
	if (ahead->is_paused) /* Writing it each time would take it from the other cores. */
		ahead->is_paused = false;
	if (!slot) {
		note_miss(ahead, id, reader);
		return NULL;
	}
	note_find(ahead, (size_t)(slot - ahead->walked->at));
	if (prefetch_likes_batches(reader))
		read_batch_with(ahead, slot, reader);
	commit = stretch_take(slot);
	if (commit) {
		ahead->taken++;
		ahead->bytes_taken += commit->object.size;
	}
	return commit;
}

bool ahead_pays(const struct ahead *ahead)
{
	size_t expected = ahead->taken + FURTHEST_AHEAD;

	return 4 * expected >= 3 * ahead->read && 8 * ahead->taken + FURTHEST_AHEAD >= ahead->asked;
}
