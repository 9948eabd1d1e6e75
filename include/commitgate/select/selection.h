/* What an entry point has chosen to have judged. Everything after this is the same for all. */
#ifndef COMMITGATE_SELECT_SELECTION_H
#define COMMITGATE_SELECT_SELECTION_H

#include "commitgate/commit/context.h"
#include "commitgate/repo/pending.h"
#include "commitgate/repo/range.h"

/* One branch or ref that the commits are proposed for. */
struct proposal {
	struct oid tip;
	const char *branch; /* The name of the branch that holds them, or NULL. */
	const char *target; /* The branch that they are going to, or NULL. */
	/* Whether this is one topic branch, so that rules about a branch apply. */
	bool is_topic;
	/* What the topic is measured against, where that is not the range's own exclusions. */
	struct oid_list base;
};

struct pull_request {
	struct span title, body; /* Each is absent if it is not known. */
	const char *author;	 /* An account name, or NULL. */
};

/* Zero is an empty check. */
struct selection {
	enum context context;
	struct range range;
	const char *chosen_by;	 /* A stable word for reports. */
	const char *description; /* The same for people, such as "main..HEAD". */
	VEC(struct proposal) proposals;
	struct pull_request pull_request;

	/*
	 * If set, the policy and what it needs come from `base`; `proposed` may only supply a
	 * first.
	 */
	bool has_base, has_proposed;
	struct oid base, proposed;

	/* In place of commits: a message that is not yet one, and what git knows about it. */
	const struct commit *message;
	const char *message_file; /* NULL for standard input. */
	struct pending *pending;

	VEC(const char *) notes; /* Whatever else a reader of the report should know. */
};

/* Adds the proposal's tip to the range. */
void selection_propose(struct selection *selection, struct proposal proposal);
void selection_release(struct selection *selection);

#endif
