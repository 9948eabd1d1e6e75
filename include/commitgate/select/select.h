/* Choosing commits. Every entry point comes through here, and nothing here judges. */
#ifndef COMMITGATE_SELECT_SELECT_H
#define COMMITGATE_SELECT_SELECT_H

#include "commitgate/select/selection.h"

enum entry_kind {
	ENTRY_CHECK,
	ENTRY_AUDIT,
	ENTRY_MESSAGE,
	ENTRY_PRE_PUSH,
	ENTRY_PRE_RECEIVE,
};

/* What the user, or git, has asked to have judged. */
struct entry {
	enum entry_kind kind;

	/* With none, a check takes the CI event's range or this branch's, and an audit HEAD. */
	char *const *revisions;
	size_t revision_count;
	bool whole_history; /* A bare revision brings its ancestors, as in an audit. */
	bool first_parent, since_tag;
	const char *tag_pattern; /* A glob of the tags that `since_tag` may start at, or NULL. */
	int64_t since;

	const char *target;		  /* The branch that the commits are going to, or NULL. */
	struct pull_request pull_request; /* What is given here replaces the event's. */
	const char *base;   /* A revision that bounds a check of this branch, or NULL. */
	bool ignores_event; /* Named revisions take nothing from a CI event. */

	const char *remote;	  /* For pre-push: a name or a URL, or NULL. */
	struct span text;	  /* A hook's ref lines, or the message. */
	const char *message_file; /* Where the message is from; NULL for standard input. */
};

/*
 * Fills an empty selection with the tips, their target branches, and the revision to trust. The
 * arena owns its text. A message needs no `repo`.
 */
int select_commits(struct selection *selection, const struct entry *entry, struct repo *repo,
		   struct arena *arena, struct error *err);
/* Decides what each tip is judged down to, which can depend on the trusted policy. */
int select_bases(struct selection *selection, const struct branch_policy *policy, struct repo *repo,
		 struct arena *arena, struct error *err);
/* Adds the published tips of the default and long-lived branches, on every remote. */
int select_published(const struct selection *selection, struct repo *repo, struct oid_list *tips,
		     struct error *err);

/* The end of a ref's full name that people know it by, such as "origin/main" or "tags/v1". */
const char *ref_short_name(const char *ref);

bool forge_is_github(void);
/* Whether the pre-commit framework has read a push's ref lines, and left variables instead. */
bool pre_commit_took_push(void);

#endif
