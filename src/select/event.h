/* What CI services say has happened, in one form. */
#ifndef COMMITGATE_SELECT_EVENT_H
#define COMMITGATE_SELECT_EVENT_H

#include "commitgate/select/select.h"

/* Ids are in hexadecimal. Any string may be NULL. */
struct event {
	enum context context; /* A pull request, a merge queue or a push. */
	const char *name;     /* For the selection's `chosen_by`. */
	const char *head;
	const char *base;	/* The target's tip; for a push, the ref's old value. */
	const char *fork_point; /* An older commit of the target. */
	const char *checkout;	/* What the job checks out by default; perhaps a trial merge. */
	const char *source, *target, *default_branch;
	const char *base_repository; /* As OWNER/NAME. */
	const char *fork_repository; /* The same for a fork that the job runs in. */
	bool has_other_origin; /* The job may have cloned a repository other than the base's. */
	bool forced;
	struct pull_request pull_request;
};

bool forge_is_gitlab(void);

/* Each returns 1, 0 with an error for an event that implies no range, or -1. */
int github_read_event(struct event *event, struct arena *arena, struct error *err);
int github_parse_event(struct event *event, const char *name, struct span payload,
		       struct arena *arena, struct error *err);
int gitlab_read_event(struct event *event, struct arena *arena, struct error *err);
int event_has_no_range(const char *name, struct error *err);

#endif
