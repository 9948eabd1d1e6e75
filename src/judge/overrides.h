/* Which overrides apply to a commit, and the rules that result. */
#ifndef COMMITGATE_JUDGE_OVERRIDES_H
#define COMMITGATE_JUDGE_OVERRIDES_H

#include "commitgate/judge/judge.h"

/*
 * The rules in force under one combination of overrides. Rules take account of each other, so
 * those of each lock form a layer of their own, which sees nothing that was merged after it. The
 * last layer has no lock and sees every rule. A layer runs only the rules that have its lock.
 */
struct active_rules {
	const struct active_rules *next;
	const struct lock *lock;
	struct ruleset rules;
	unsigned traits;
	const struct items *prefix;
	const struct mailmap *mailmap;
	const char *reason; /* Of the last override that turned a rule off, or NULL. */
};

/* The first layer. The judge keeps them, and builds each combination once. NULL on error. */
const struct active_rules *active_rules_for(struct judge *judge, const struct commit *commit,
					    const struct oid *id, bool for_pull_request,
					    struct error *err);

#endif
