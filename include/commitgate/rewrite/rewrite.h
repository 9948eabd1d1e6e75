/*
 * Giving the commits of a topic their planned messages. Git itself stores the commits and moves the
 * refs. Nothing that a user can see changes before rewrite_move().
 */
#ifndef COMMITGATE_REWRITE_REWRITE_H
#define COMMITGATE_REWRITE_REWRITE_H

#include "commitgate/rewrite/topic.h"

struct ref_move {
	const char *name;
	struct oid from, to;
};

struct rewrite {
	struct arena *arena;
	struct repo *repo;
	const char *git_dir;	  /* Of this work tree. */
	const char *post_rewrite; /* Where git looks for that hook. */
	struct span committer;	  /* The user and the time, as a commit has them, in UTF-8. */
	bool signs_all;		  /* commit.gpgSign is set. */

	struct topic topic; /* The caller sets its `ref` and `tip`, and reads it. */

	VEC(struct ref_move) moved; /* In order. */
};

/* Asks git who the user is. The arena owns all that the rewrite allocates. */
int rewrite_open(struct rewrite *rewrite, struct arena *arena, struct repo *repo,
		 struct error *err);
/* Fails during a rebase, merge, bisect or the like: here, or on the branch in any work tree. */
int rewrite_require_idle(const struct rewrite *rewrite, struct error *err);

/*
 * The commit as planned, to be judged before it is written. Its `stored` message is that of
 * topic_commit_message(). Call topic_mark_moves() first.
 */
const struct commit *rewrite_draft(const struct rewrite *rewrite, const struct topic_commit *commit,
				   struct arena *arena);

/*
 * Where the user's commits name another by a title that is to change, as a fixup or a `Fixes:` line
 * does, this plans the new title there too. Returns whether it changed any message.
 */
bool references_follow_titles(struct topic *topic);
/* A commit that moves and whose id this one cites, or NULL. */
const struct topic_commit *references_find_moved(const struct topic *topic,
						 const struct topic_commit *commit);

/* Whether a commit that moves gets a signature by the user. */
bool rewrite_signs(const struct rewrite *rewrite, const struct topic_commit *commit);
/* Stores each commit that moves, and sets its `new_id`. Ids that the user's commits cite follow. */
int rewrite_write(struct rewrite *rewrite, struct error *err);
/* Copies the notes, then moves the ref unless someone else has. On failure, nothing has changed. */
int rewrite_move(struct rewrite *rewrite, struct error *err);
/* Once the move is final, runs the post-rewrite hook as a rebase does. Its status is ignored. */
int rewrite_announce(const struct rewrite *rewrite, struct error *err);
/* Puts back the refs that rewrite_move() moved. */
int rewrite_undo(struct rewrite *rewrite, struct error *err);
/* The command by which a user puts the ref back. It fails if the ref has moved on since. */
const char *rewrite_undo_command(const struct rewrite *rewrite);

/* The other refs that hold commits which move. */
struct holders {
	VEC(const char *) names; /* Short names. The caller releases the list. */
	const char *pushed_to;	 /* The remote branch that needs a forced push, or NULL. */
	const char *push;	 /* The command for that. */
	bool has_more;		 /* That remote branch has commits that the topic lacks. */
};

int rewrite_find_holders(const struct rewrite *rewrite, struct holders *holders, struct error *err);

#endif
