/* Repairing messages: those of a branch, or the one that git is about to commit. */
#ifndef COMMITGATE_FIX_FIX_H
#define COMMITGATE_FIX_FIX_H

#include "commitgate/run/run.h"

struct fix_options {
	bool signoff, edit, dry_run;
};

/*
 * Takes the place of run_all(). The outcome is that of the repaired branch. If it is an error, even
 * one in writing the reports, the branch is where it was.
 */
void fix_branch(struct run *run, const struct fix_options *options,
		const struct report_plan *reports);

struct message_options {
	bool fix;	   /* Make the safe edits in the message's file. */
	bool offer_editor; /* If the message is refused, ask the user whether to edit it. */
};

/* Takes the place of run_all() for a message. */
void fix_message(struct run *run, const struct message_options *options,
		 const struct report_plan *reports);

#endif
