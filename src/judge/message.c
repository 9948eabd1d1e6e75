#include "steps.h"

static int staged_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	struct pending *pending = self;
	int known = pending_read_staged(pending, own, err);

	*paths = (struct paths){ pending->staged.at, pending->staged.n };
	return known;
}

static bool has_branch_condition(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (override->when.branch.n)
			return true;
	return false;
}

int message_judge(struct outcome *outcome, struct error *err)
{
	static const struct rule_queries staged = { .changed_paths = staged_paths };
	const struct selection *selection = outcome->selection;
	struct pending *pending = selection->pending;
	struct criteria criteria = criteria_of(
		outcome, selection->proposals.n ? selection->proposals.at[0].target : NULL);
	struct verdict *verdict;

	if (pending && !criteria.branch && has_branch_condition(criteria.policy) &&
	    pending_branch(pending, &criteria.branch, err) < 0)
		return -1;
	verdict = pass_message(&criteria, selection->message, pending ? &staged : &no_repository,
			       pending, outcome->arena, err);
	if (!verdict)
		return -1;
	VEC_PUSH(outcome->verdicts, verdict);
	return 0;
}
