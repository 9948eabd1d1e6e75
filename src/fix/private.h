/* What the files of this directory share. */
#ifndef COMMITGATE_FIX_PRIVATE_H
#define COMMITGATE_FIX_PRIVATE_H

#include "commitgate/fix/fix.h"
#include "commitgate/fix/text.h"
#include "commitgate/rewrite/rewrite.h"

/* rounds.c: judging one selection again and again, without keeping the memory of each time. */

struct rounds {
	struct run *run;
	struct run_options options; /* The run uses these in place of its own. */
	struct outcome blank;	    /* As it was before anything was judged. */
	size_t note_count;	    /* How many notes it had then. */
	struct arena arena;	    /* Holds the latest outcome. */
};

/* Selects and loads the inputs. The run owns the result, which is NULL on error. */
struct rounds *rounds_start(struct run *run, struct error *err);
/* Empties the outcome, and frees all in `arena`. */
void rounds_clear(struct rounds *rounds);
/* Judges and excuses into an empty outcome, and sets each status. */
int rounds_judge(struct rounds *rounds, struct error *err);
/*
 * Records one more version of a message. False if it is not worth going on: two rules are undoing
 * each other's edits, or there is no end to them.
 */
bool rounds_may_go_on(struct map *seen, struct span text);

/* editor.c */

struct editing {
	const char *path;     /* Of the file that the editor gets. */
	struct span comment;  /* What the user has configured to start a comment. */
	const char *heading;  /* Says what is being edited. */
	const char *if_empty; /* Says what an empty message does. */
	struct span message;
	const struct finding *findings;
	bool needs_terminal; /* Our standard input is not the terminal, as in a hook. */
};

/*
 * Opens git's editor on the message, with the findings as comments. `*typed` gets the cleaned
 * result, or is absent if the user changed nothing. It is set even if the editor then failed.
 */
int editor_open(const struct editing *editing, struct arena *arena, struct span *typed,
		struct error *err);

/* plan.c and typing.c: choosing the new messages of a branch. */

/* What is known of one commit of the topic, beyond its planned message. */
struct plan_entry {
	bool failed_at_first;
	bool frozen;	   /* Edits did it no good, so it gets no more. */
	struct span typed; /* What the user wrote for it, or absent. */
	struct buf message;
	struct map seen;
};

struct plan {
	struct rounds *rounds;
	const struct fix_options *options;
	struct rewrite *rewrite;
	struct plan_entry *entries; /* In the order of the topic. */
	/* The first failing commit that needs a new message, and has a blocker; or NULL. */
	const struct topic_commit *blocked;
};

/* The latest outcome must be that of the branch as it is. */
void plan_init(struct plan *plan, struct rounds *rounds, struct rewrite *rewrite,
	       const struct fix_options *options);
/*
 * Edits and judges until nothing changes, or until it finds `blocked`. The latest outcome is then
 * that of the planned messages, under the old ids.
 */
int plan_settle(struct plan *plan, struct error *err);

/* Whether --edit is for this commit: it is the user's, and a new message could make it pass. */
bool typing_is_wanted(const struct plan *plan, const struct verdict *verdict);
/* Opens the editor for each such commit. What is typed is saved until typing_forget(). */
int typing_run(struct plan *plan, struct error *err);
/* The folder that holds what has been typed, or NULL if nothing has. */
const char *typing_saved_in(const struct plan *plan);
void typing_forget(const struct plan *plan);

/* summary.c: what the report says about a plan. */

/* Call before the branch moves. The notes go to the outcome. */
int summary_add(struct outcome *outcome, const struct plan *plan, struct error *err);

#endif
