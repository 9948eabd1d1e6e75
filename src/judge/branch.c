#include "steps.h"

static bool has_branch_rule(const struct ruleset *rules)
{
	VEC_EACH(setting, *rules)
		if ((setting->rule->flags & RULE_ONE_BRANCH) &&
		    setting->common.severity != SEVERITY_OFF)
			return true;
	return false;
}

bool policy_has_branch_rules(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (has_branch_rule(&override->rules))
			return true;
	return has_branch_rule(&policy->rules);
}

static int judge_walked_branch(struct outcome *outcome, const struct pass *pass,
			       const struct proposal *proposal, struct error *err)
{
	struct judge judge = { .criteria = &pass->criteria, .queries = &no_repository };
	struct branch branch = { .name = span_of(proposal->branch) };
	struct commit stand_in = { 0 };
	struct judgement judgement;
	bool one_author = true;
	int status;

	VEC_EACH(node, pass->walk.commits) {
		const struct verdict *verdict = verdict_at(*node);

		if (verdict->kind == KIND_MERGE)
			continue;
		VEC_PUSH(branch.commits,
			 (struct branch_commit){
				 .id = arena_copy(&judge.scratch,
						  span_of(oid_short(&verdict->id).text)),
				 .title = verdict->detail->title,
				 .is_fixup = verdict->is_fixup });
		one_author &= !stand_in.author.name.p ||
			      span_equal(stand_in.author.email, verdict->author->written.email);
		stand_in.author = verdict->author->written;
	}
	/* An override for an author applies to a branch that is all theirs. */
	if (!one_author)
		stand_in.author = (struct identity){ 0 };
	status = judge_branch(&judge, &branch, &stand_in,
			      outcome->selection->proposals.n > 1 ? proposal->branch : NULL,
			      &judgement, err);
	outcome_add_findings(outcome, judgement.findings);
	VEC_RELEASE(branch.commits);
	judge_finish(&judge, outcome->arena);
	return status;
}

int branch_judge(struct outcome *outcome, struct repo *repo, const struct pass *pass,
		 const struct proposal *proposal, struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct pass own = { .criteria = pass->criteria,
			    .options.keep_all = true,
			    .skip_rules = true };
	struct oid tip = proposal->tip;
	struct range range = { .include = { .at = &tip, .n = 1 },
			       .exclude = proposal->base.n ? proposal->base
							   : selection->range.exclude };
	int status;

	if (!proposal->is_topic || !policy_has_branch_rules(pass->criteria.policy))
		return 0;
	if (!proposal->base.n && selection->proposals.n == 1)
		return judge_walked_branch(outcome, pass, proposal, err);
	/* A push brings only the new part of a branch, or several branches at once. */
	status = pass_run(&own, repo, &range, outcome->arena, err);
	if (!status)
		status = judge_walked_branch(outcome, &own, proposal, err);
	walk_release(&own.walk);
	return status;
}
