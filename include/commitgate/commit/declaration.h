/* What one commit says about others: whose sign-off it adds to them, and which it is a copy of. */
#ifndef COMMITGATE_COMMIT_DECLARATION_H
#define COMMITGATE_COMMIT_DECLARATION_H

#include "commitgate/commit/commit.h"

/* The people of a commit, as far as they decide whose sign-off counts on it. */
struct makers {
	struct identity author, committer;
	bool is_squash; /* Then the author is a forge's account, not what git was set up with. */
};

/* A sign-off for an earlier commit, in a remediation or a record. Whether it counts is open. */
struct declaration {
	struct declaration *next;
	struct span target;	 /* Lower-case digits, perhaps fewer than an id has. */
	struct identity person;	 /* Whose sign-off it is. */
	struct identity speaker; /* Who says so: that person, unless `third_party`. */
	bool third_party;
	bool is_wrapped;      /* The sentence takes more than one line. */
	struct makers makers; /* Of the commit that holds it. */

	const char *record;    /* The path of the record; NULL for a remediation. */
	struct span addresses; /* The part of a record that lists its author's earlier ones. */
	const char *fault;     /* Why a record counts for nobody, or NULL. */
};

/* A copy that the arena owns. */
struct makers makers_copy(struct arena *arena, struct makers makers);

/* The remediations of a message, or NULL. The arena owns all of the result. */
struct declaration *declarations_read(struct arena *arena, const struct commit *commit);

/* Moves the id of the next line that `git cherry-pick -x` wrote into `*id`. */
bool cherry_pick_next(struct span *text, struct span *id);

enum {
	MOST_REQUESTS = 8
};

/* The pull or merge requests that a commit's message ties it to. */
struct requests {
	struct span numbers; /* Between spaces; empty if there are none. */
	enum {
		REQUEST_SQUASHED, /* The forge squashed that request into this commit. */
		REQUEST_CLOSED,	  /* The forge made this commit, and it closes these or an issue. */
		REQUEST_MERGED,	  /* This merge's second parent is that request, or its squash. */
	} tie;
};

/* The arena owns the result. */
struct requests requests_read(struct arena *arena, const struct commit *commit);

#endif
