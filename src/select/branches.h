/* The branches that this repository knows of, its own and those of its remotes. */
#ifndef COMMITGATE_SELECT_BRANCHES_H
#define COMMITGATE_SELECT_BRANCHES_H

#include "selector.h"

struct known_branch {
	const char *remote; /* NULL for a branch of this repository. */
	const char *name;
	struct oid tip;
	bool is_default; /* On its remote, or here. */
	struct branch_traits traits;
};

struct known_branches {
	struct known_branch *at;
	size_t n, capacity;
};

/* Adds one branch, with what the selection's policy says of it. */
int branches_add(const struct selector *to, struct known_branch branch,
		 struct known_branches *list);
int branches_add_local(const struct selector *to, struct known_branches *list);
/* Adds those of every remote. */
int branches_add_remote(const struct selector *to, struct known_branches *list);

/* Whether work lands on this branch, so that it is no topic. */
static inline bool branch_is_lasting(const struct known_branch *branch)
{
	return branch->is_default || branch->traits.is_long_lived;
}

/* 1 with the tip of a branch on a remote, or with NULL here; 0 if it is not known; -1 on error. */
int branch_tip(const struct selector *to, const char *remote, const char *branch, struct oid *tip);
/* The full name of the ref that a local branch tracks, if that has another name; else NULL. */
const char *branch_tracked(const struct selector *to, const char *branch);
/* Adds a branch's tip to a list, if it is known. */
int branch_add_tip(const struct selector *to, const char *remote, const char *branch,
		   struct oid_list *tips);
/* Adds the tip of the ref that the proposal tracks, if there is one. */
int branch_add_tracked_tip(const struct selector *to, const struct proposal *proposal,
			   struct oid_list *tips);
/* The full name of a branch on a remote, or with NULL here. */
const char *branch_ref(const struct selector *to, const char *remote, const char *branch);
/* Whether `ref` is the branch's name, alone or after a prefix such as "origin/". */
bool branch_is_spelled_by(const char *branch, struct span ref);
/* The name in "refs/heads/NAME"; NULL for any other ref. */
const char *branch_of_ref(const char *ref);
/* Git writes the commits of such a ref, so the push hooks do not judge them. `ref` may be NULL. */
bool ref_holds_notes(const char *ref);

/* Steps through the remotes. Start with `*cursor` at 0. `url` may be NULL. */
bool remote_next(const struct selector *to, size_t *cursor, const char **name, const char **url);

/* Whether both are NULL, or the same text. */
static inline bool is_same_name(const char *a, const char *b)
{
	return a && b ? !strcmp(a, b) : a == b;
}

static inline bool receiver_calls_default(const struct receiver *receiver, const char *branch)
{
	return branch && is_same_name(branch, receiver->default_branch);
}

#endif
