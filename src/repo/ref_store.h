/* Refs as libgit2 or git reads them. Names are full, and nothing is known of their objects. */
#ifndef COMMITGATE_REPO_REF_STORE_H
#define COMMITGATE_REPO_REF_STORE_H

#include "private.h"

struct ref_store {
	/* 1 with the id that a ref leads to, 0 if there is no such ref, -1 if it is damaged. */
	int (*find)(struct repo *repo, const char *name, struct oid *id, struct error *err);
	/* Adds the refs whose names start with `prefix`, which starts with "refs/". */
	int (*list)(struct repo *repo, const char *prefix, struct ref_list *refs,
		    struct error *err);
	/* The name that a symbolic ref holds, or NULL. */
	const char *(*symbolic_target)(struct repo *repo, const char *name);
	/* The name of the ref that a branch tracks, or NULL. */
	const char *(*upstream)(struct repo *repo, const char *name);
};

extern const struct ref_store libgit2_refs, git_refs;

/* Saves `git_refs` from asking what HEAD names. NULL if it is detached. */
void git_refs_note_head(struct repo *repo, const char *target);

#endif
