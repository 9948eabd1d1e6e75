/* Verifying a report: what verify.c and recheck_many.c share. */
#ifndef COMMITGATE_AUDIT_RECHECK_H
#define COMMITGATE_AUDIT_RECHECK_H

#include "replay.h"

struct recheck {
	struct outline report;
	struct verification *result;
	struct run_options options;
	struct report_options listing; /* How the report was written. */
	struct run run;
	struct error *err;
};

/* recheck_many.c. `list` is the user's own, or NULL. */
int recheck_many(struct recheck *recheck, const char *list);

#endif
