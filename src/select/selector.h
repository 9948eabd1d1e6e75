/* What the ways of choosing commits share. */
#ifndef COMMITGATE_SELECT_SELECTOR_H
#define COMMITGATE_SELECT_SELECTOR_H

#include "commitgate/select/select.h"

struct selector {
	struct selection *selection;
	const struct entry *entry;
	struct repo *repo;
	struct arena *arena;
	struct error *err;
};

/* local.c */
int select_revisions(const struct selector *to, char *const *revisions, size_t count,
		     bool whole_history);
/* This branch's commits that the default branch lacks; on that branch, the unpushed ones. */
int select_local(const struct selector *to);
/* Narrows a selection to what came after its previous tag. */
int select_since_tag(const struct selector *to);

/* ci.c */
bool is_in_ci(void);
int select_event(const struct selector *to);
/* For revisions named inside a pull request's job: takes all but the range from the event. */
int select_event_base(const struct selector *to);

/* hooks.c */
int select_pre_push(const struct selector *to);
int select_pre_receive(const struct selector *to);

/* branches.c */
/* The tip of a branch on a remote, or with NULL here. False if it is not known. */
bool branch_tip(const struct selector *to, const char *remote, const char *branch, struct oid *tip);
/* The name in "refs/heads/NAME"; NULL for any other ref. */
const char *branch_of_ref(const char *ref);

#endif
