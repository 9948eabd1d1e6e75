/* Text that the program writes for a user to commit: messages, and a first policy. */
#ifndef COMMITGATE_DRAFT_DRAFT_H
#define COMMITGATE_DRAFT_DRAFT_H

#include "commitgate/judge/judge.h"
#include "commitgate/repo/history.h"

/*
 * The message by which `me` signs off each of their own unsigned commits in a finished outcome.
 * Empty if there are none.
 */
int draft_remediation(const struct outcome *outcome, struct identity me, struct span *message,
		      struct error *err);

/* One commit in place of a history. `title` may be absent. Fails if there is nothing but merges. */
int draft_squash(const struct history *history, const struct mailmap *mailmap, struct span title,
		 struct arena *arena, struct commit *squash, struct error *err);

/* How many of the newest commits a drafted policy is based on. */
enum {
	DRAFT_SAMPLE = 500
};

/* A policy that the history nearly meets. `*passing` is how many of its commits do. */
int draft_policy(const struct history *history, const struct mailmap *mailmap, struct arena *arena,
		 struct span *yaml, size_t *passing, struct error *err);

#endif
