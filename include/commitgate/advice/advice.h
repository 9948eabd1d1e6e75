/* The end of a report: the shortest commands that repair what failed, where they are safe. */
#ifndef COMMITGATE_ADVICE_ADVICE_H
#define COMMITGATE_ADVICE_ADVICE_H

#include "commitgate/outcome/outcome.h"

/* A flag of this run that decides verdicts, so that an advised command needs it too. */
struct advice_flag {
	const char *name, *value; /* The value may be NULL. */
	bool for_fix, for_remediate, for_message;
};

/* What advice must know of how the run was asked for. Zero is a run with no flags. */
struct advice_options {
	struct {
		struct advice_flag *at;
		size_t n;
	} flags;
	bool named_range;		 /* The user gave revisions, or a base. */
	bool tried_edits, tried_signoff; /* `fix` has done what it can, so a repeat is no use. */
};

/* The outcome must be settled. A message needs no `repo`. */
void advice_give(struct outcome *outcome, struct repo *repo, const struct advice_options *options);

#endif
