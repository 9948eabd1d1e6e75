/* Which overrides apply to a commit, and the rules that result. */
#ifndef COMMITGATE_JUDGE_OVERRIDES_H
#define COMMITGATE_JUDGE_OVERRIDES_H

#include "commitgate/judge/judge.h"

/* The rules in force under one combination of overrides. */
struct active_rules {
	struct ruleset rules;
	unsigned traits;
	const char *reason; /* Of the last override that turned a rule off, or NULL. */
};

/* The judge keeps the active, and builds each combination once. NULL on error. */
const struct active_rules *active_rules_for(struct judge *judge, const struct commit *commit,
					    const struct oid *id, bool for_pull_request,
					    struct error *err);

#endif
