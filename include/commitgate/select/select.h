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

	/* With no revisions, a check takes the CI event's range or this branch's, and an audit
	 * HEAD. */
	char *const *revisions;
	size_t revision_count;
	bool whole_history; /* A bare revision brings its ancestors, as it always does in an audit.
			     */
	bool first_parent, since_tag;
	int64_t since;

	const char *target;		  /* The branch that the commits are going to, or NULL. */
	struct pull_request pull_request; /* What is given here replaces the event's. */
	bool has_policy_ref;		  /* The user has said which revision to trust. */

	const char *remote;	  /* For pre-push: a name or a URL, or NULL. */
	struct span text;	  /* A hook's ref lines, or the message. */
	const char *message_file; /* Where the message is from; NULL for standard input. */
};

/* Fills an empty selection, whose text the arena owns. A message needs no `repo`. */
int select_commits(struct selection *selection, const struct entry *entry, struct repo *repo,
		   struct arena *arena, struct error *err);

bool forge_is_github(void);
/* Whether the pre-commit framework has read a push's ref lines, and left variables instead. */
bool pre_commit_took_push(void);

#endif
