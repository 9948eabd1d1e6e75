/*
 * Which commits to read ahead of a walk. A commit must be read to learn its parents, which would
 * keep a linear history on one thread. But git packs commits together and in order, so those that
 * lie next in the pack are a good guess. A guess only saves time: the walk alone decides the range.
 */
#ifndef COMMITGATE_REPO_AHEAD_H
#define COMMITGATE_REPO_AHEAD_H

#include "commitgate/repo/repo.h"
#include "pack_index.h"

enum {
	AHEAD_CLUES = 8
};

/* The last commits that were not guessed, oldest first. They show where the walk is heading. */
struct clues {
	struct oid ids[AHEAD_CLUES];
	size_t commits_read;
};

/* A run of neighbours in a pack, in the order in which a walk is likely to want them. */
struct stretch {
	struct oid_list ids;
	const struct pack_index *index; /* NULL if nothing lies beyond these. */
	uint32_t beyond;		/* The offset at which the next run starts. */
	bool backwards;
};

/* Start with ahead_init(). One thread at a time may use it, but see ahead_find_stretch(). */
struct ahead {
	size_t slack; /* How many open guesses keep all the threads busy. */
	struct clues recent;
	size_t missed, doubt, patience;

	struct stretch stretch;
	size_t next;
	size_t guessed, read, hits; /* Since the clues were last followed. */

	/* The search for the next stretch. */
	bool is_searching, follows_clues;
	struct clues clues;
	struct stretch found;
	const struct repo *repo;
	struct pack_index *indexes;
	size_t indexes_open;
	uint32_t length;
};

/* With a `slack` of 0, nothing is ever guessed. */
void ahead_init(struct ahead *ahead, const struct repo *repo, size_t slack);
void ahead_release(struct ahead *ahead);

/* The walk wants a commit that was guessed; or one that was not. */
void ahead_note_hit(struct ahead *ahead);
void ahead_note_miss(struct ahead *ahead, const struct oid *id);
/* How many of some guesses were commits. */
void ahead_note_read(struct ahead *ahead, size_t commits);

/* Whether there are guesses left, and enough of the earlier ones were right. */
bool ahead_has_guesses(const struct ahead *ahead);
/* Whether nearly all were right. */
bool ahead_is_accurate(const struct ahead *ahead);
/* The next id to try, or NULL. Add those that are then read to `guessed`. */
const struct oid *ahead_next(struct ahead *ahead);

/*
 * A new stretch takes a scan of the pack's index. When one is wanted, call the other three in turn.
 * During ahead_find_stretch(), other threads may go on using `ahead`.
 */
bool ahead_wants_search(const struct ahead *ahead);
void ahead_begin_search(struct ahead *ahead);
void ahead_find_stretch(struct ahead *ahead);
void ahead_end_search(struct ahead *ahead);

#endif
