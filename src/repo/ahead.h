/*
 * Reading ahead of a walk. A commit must be read to learn its parents, which would keep a linear
 * history on one thread. But git packs commits together and in order, so other threads can read
 * those that lie next. They only save time: the walk alone decides which commits it wants.
 */
#ifndef COMMITGATE_REPO_AHEAD_H
#define COMMITGATE_REPO_AHEAD_H

#include "graph.h"

struct ahead;

struct ahead *ahead_new(const struct repo *repo);
void ahead_free(struct ahead *ahead);

/* For the one thread that walks. */

/* The commit, for the caller to free; or NULL if it has not been read ahead. */
struct loaded *ahead_take(struct ahead *ahead, const struct oid *id, struct reader *reader);
/* Whether much of what is wanted has been read ahead, and little else; or it is too soon to say. */
bool ahead_pays(const struct ahead *ahead);

/* For any thread. */

/* Drops the work at hand. The walk starts more by asking for commits again. */
void ahead_pause(struct ahead *ahead);
bool ahead_has_work(struct ahead *ahead);
/* Does about a millisecond of it. False if there was none. */
bool ahead_work(struct ahead *ahead, struct reader *reader);

#endif
