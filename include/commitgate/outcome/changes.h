/* What `fix` or `message --fix` changed, for the report. */
#ifndef COMMITGATE_OUTCOME_CHANGES_H
#define COMMITGATE_OUTCOME_CHANGES_H

#include "commitgate/repo/oid.h"

enum line_fate {
	LINE_KEPT,
	LINE_REMOVED,
	LINE_ADDED
};

struct changed_line {
	enum line_fate fate;
	struct span text; /* Without its newline. */
};

/* The lines of an old and a new message, in an order that keeps the order of each. */
struct changed_lines {
	struct changed_line *at;
	size_t n;
};

struct rewording {
	/* `new` is zero in a dry run, and both are for a message that is not yet a commit. */
	struct oid old, new;
	struct span title, message; /* As they now are. */
	struct changed_lines lines;
};

struct changes {
	struct {
		struct rewording *at; /* Oldest first. */
		size_t n;
	} rewordings;

	/* The rest is for a branch only. */
	const char *ref; /* The full name, or "HEAD" if that is detached. */
	bool dry_run;
	struct oid old_tip, new_tip; /* `new_tip` is zero in a dry run. */
	size_t carried;		     /* Commits that keep their message but get a new id. */
	const char *undo;	     /* A command; NULL in a dry run. */
	const char *pushed_to;	     /* If set, only a forced push can update this remote branch. */
	const char *push;	     /* The command for that. */
};

#endif
