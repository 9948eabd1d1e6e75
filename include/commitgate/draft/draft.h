/* Text that the program writes for a user to commit: messages, and a first policy. */
#ifndef COMMITGATE_DRAFT_DRAFT_H
#define COMMITGATE_DRAFT_DRAFT_H

#include "commitgate/judge/judge.h"
#include "commitgate/repo/history.h"

/* The message by which `person` settles all that they can in an outcome. Empty if that is nothing.
 */
struct span draft_remediation(const struct outcome *outcome, struct identity person);
/* Finds whom a user means by `typed`, among those who owe a sign-off. Absent if there is nobody. */
int draft_find_signer(const struct outcome *outcome, struct span typed, struct identity *person,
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
