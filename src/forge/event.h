/* What CI services say has happened, in one form. */
#ifndef COMMITGATE_FORGE_EVENT_H
#define COMMITGATE_FORGE_EVENT_H

#include "commitgate/forge/select.h"

enum event_kind {
	EVENT_PULL_REQUEST,
	EVENT_MERGE_QUEUE,
	EVENT_PUSH
};

/* Ids are in hexadecimal. Any string may be NULL. */
struct event {
	enum event_kind kind;
	const char *name; /* For the selection's `chosen_by`. */
	const char *head;
	const char *base;	/* The target's tip; for a push, the ref's old value. */
	const char *fork_point; /* Also excluded, but too old to supply the policy. */
	const char *source, *target, *default_branch;
	bool forced;
	struct pull_request pull_request;
};

/* Each returns 1, 0 with an error for an event that implies no range, or -1. */
int github_read_event(struct event *event, struct arena *arena, struct error *err);
int github_parse_event(struct event *event, const char *name, struct span payload,
		       struct arena *arena, struct error *err);
int gitlab_read_event(struct event *event, struct arena *arena, struct error *err);
int event_has_no_range(const char *name, struct error *err);

/* The tip of a branch on a remote, or with NULL here. False if it is not known. */
bool branch_tip(const struct selector *to, const char *remote, const char *branch, struct oid *tip);
/* The name in "refs/heads/NAME"; NULL for any other ref. */
const char *branch_of_ref(const char *ref);

#endif
