/*
 * What the ways of choosing commits share. Each only states facts. From those, gate.c decides what
 * is trusted, and bases.c which commits are left out.
 */
#ifndef COMMITGATE_SELECT_SELECTOR_H
#define COMMITGATE_SELECT_SELECTOR_H

#include "commitgate/select/select.h"

struct selector {
	struct selection *selection;
	const struct entry *entry; /* NULL once the tips are chosen. */
	struct repo *repo;
	struct arena *arena;
	struct error *err;
};

/* local.c */
int select_revisions(const struct selector *to, char *const *revisions, size_t count,
		     bool whole_history);
int select_current_branch(const struct selector *to);
/* The branch that a revision names, here or on the main remote; or NULL. */
const char *branch_named_by(const struct selector *to, const char *revision);

/* tags.c: narrows a selection to what came after the previous release. */
int select_since_tag(const struct selector *to);

/* ci.c */
bool is_in_ci(void);
int select_event(const struct selector *to);
/* For a range that is named inside a CI job: takes all but the range from the event. */
int select_event_gate(const struct selector *to);

/* hooks.c */
int select_pre_push(const struct selector *to);
int select_pre_receive(const struct selector *to);

/* pre_commit.c: the lines that pre-push would have read, had that framework not consumed them. */
int pre_commit_push_lines(const struct selector *to, struct span *lines);

/* server.c: enters any namespace, and sets the receiver. Fails if its default branch is unclear. */
int server_find_default(const struct selector *to);
/* From the trust's refs, sets the receiver's `next_default`, or else the trust's `lockout`. */
int server_find_next_default(const struct selector *to);

/* gate.c: sets the selection's trust from its context, receiver and these proposals. */
int gate_decide_trust(const struct selector *to, const struct proposal *proposals, size_t count);

/* measures.c: sets where rules about a branch measure each topic from. */
struct known_branches;
int select_measures(const struct selector *to, const struct known_branches *known);

#endif
