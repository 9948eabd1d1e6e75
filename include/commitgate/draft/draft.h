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

/* Numbers of the newest commits. */
enum {
	DRAFT_SAMPLE = 500, /* They show the conventions, and a new policy is tried on them. */
	DRAFT_WORD_SAMPLE = 5000, /* They show the tags, of which a recent sample has too few. */
};

/* The commits that a new policy is tried on. */
struct history draft_sample(const struct history *history);
/* Whether a draft from this sample would gain from DRAFT_WORD_SAMPLE commits. */
bool draft_wants_words(const struct history *sample, struct arena *arena);
/* A policy that the sample of the history nearly meets. */
int draft_policy(const struct history *history, const struct mailmap *mailmap, struct arena *arena,
		 struct span *yaml, struct error *err);

struct trial {
	size_t commits, passing;
	struct map failures; /* How many commits fail each rule. The caller sets its arena. */
};

/* Judges the messages and identities of the history's sample, as an audit would. */
int draft_try(struct trial *trial, struct span yaml, const struct history *history,
	      const struct mailmap *mailmap, struct error *err);

#endif
