/* Which overrides apply to a commit, and the rules that result. */
#ifndef COMMITGATE_CHECK_WHEN_H
#define COMMITGATE_CHECK_WHEN_H

#include "commitgate/check/judge.h"

/* The rules in force under one combination of overrides. */
struct docket {
	struct ruleset rules;
	unsigned traits;
	const char *reason; /* Of the last override that turned a rule off, or NULL. */
};

/* The judge keeps the docket, and builds each combination once. NULL on error. */
const struct docket *docket_for(struct judge *judge, const struct commit *commit,
				const struct oid *id, bool for_pull_request, struct error *err);

#endif
