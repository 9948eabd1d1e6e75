#include "steps.h"

/* A text that is equal for two branches if the same overrides can apply to both. */
static int treatment_of(const struct policy *policy, const char *branch, struct buf *treatment,
			struct error *err)
{
	treatment->n = 0;
	VEC_EACH(override, policy->overrides) {
		int found =
			branch ? items_search(&override->when.branch, span_of(branch), NULL, err)
			       : 0;

		if (found < 0)
			return -1;
		buf_putc(treatment, (char)found);
	}
	return 0;
}

/* Proposals that are judged alike, and so share one walk. Nearly always there is one group. */
struct group {
	const char *branch;
	struct oid_list tips;
};

static void release_group(void *group)
{
	VEC_RELEASE(((struct group *)group)->tips);
}

static int group_proposals(const struct outcome *outcome, struct map *groups, struct error *err)
{
	struct buf treatment = { 0 };
	int status = 0;

	VEC_EACH(proposal, outcome->selection->proposals) {
		struct map_entry *entry;
		struct group *group;

		if ((status = treatment_of(&outcome->inputs->policy, proposal->target, &treatment,
					   err)) < 0)
			break;
		entry = map_put(groups, buf_span(&treatment));
		if (!(group = entry->value)) {
			entry->value = group = ARENA_NEW(outcome->arena, struct group);
			group->branch = proposal->target;
			arena_defer(outcome->arena, release_group, group);
		}
		VEC_PUSH(group->tips, proposal->tip);
	}
	buf_release(&treatment);
	return status;
}

static bool is_worse(const struct verdict *verdict, const struct verdict *other)
{
	struct tally a = { 0 }, b = { 0 };

	tally_add_findings(&a, verdict_findings(verdict));
	tally_add_findings(&b, verdict_findings(other));
	return a.errors != b.errors ? a.errors > b.errors : a.warnings > b.warnings;
}

/* A commit that goes to several branches is listed once, with its worst verdict. */
static void merge_verdicts(struct outcome *outcome, const struct walk *walk, struct map *seen)
{
	VEC_EACH(node, walk->commits) {
		struct verdict *verdict = verdict_at(*node);
		struct map_entry *entry = seen ? map_put(seen, oid_bytes(&verdict->id)) : NULL;

		if (!entry || !entry->value)
			VEC_PUSH(outcome->verdicts, verdict);
		else if (is_worse(verdict, entry->value))
			*(struct verdict *)entry->value = *verdict;
		if (entry && !entry->value)
			entry->value = verdict;
	}
}

/* Leaves the last walk in `pass`. */
static int judge_commits(struct outcome *outcome, struct repo *repo, struct pass *pass,
			 bool *one_walk, struct error *err)
{
	struct map groups = { .arena = outcome->arena }, seen = groups;
	struct range range = outcome->selection->range;

	if (cutoffs_find(&pass->criteria, repo, &range, outcome->arena, err) < 0 ||
	    group_proposals(outcome, &groups, err) < 0)
		return -1;
	outcome->cutoffs = pass->criteria.cutoffs;
	*one_walk = groups.n == 1;
	VEC_EACH(entry, groups) {
		const struct group *group = entry->value;

		range.include = *one_walk ? range.include : group->tips;
		pass->criteria.branch = group->branch;
		walk_release(&pass->walk);
		if (pass_run(pass, repo, &range, outcome->arena, err) < 0)
			return -1;
		merge_verdicts(outcome, &pass->walk, *one_walk ? NULL : &seen);
	}
	return 0;
}

static int judge_proposals(struct outcome *outcome, struct repo *repo, struct pass *pass,
			   struct error *err)
{
	VEC_EACH(proposal, outcome->selection->proposals) {
		pass->criteria.branch = proposal->target;
		if (branch_judge(outcome, repo, pass, proposal, err) < 0)
			return -1;
	}
	return pull_request_judge(outcome, &pass->criteria, err);
}

int judge_selection(struct outcome *outcome, struct repo *repo, const struct judge_options *options,
		    struct error *err)
{
	struct pass pass = { .criteria = criteria_of(outcome, NULL), .options = *options };
	bool one_walk = false;
	int status;

	if (outcome->selection->message)
		return message_judge(outcome, err);
	pass.criteria.only = options->only;
	pass.criteria.keeps_evidence = options->keep_all;
	if (pass.criteria.context == CONTEXT_CHECK || pass.criteria.context == CONTEXT_PRE_PUSH)
		pass.criteria.user = config_user(repo_config(repo), ROLE_COMMITTER, outcome->arena);
	if (pass.criteria.context != CONTEXT_AUDIT && policy_has_branch_rules(pass.criteria.policy))
		pass.options.keep_all = true;
	status = judge_commits(outcome, repo, &pass, &one_walk, err);
	if (!status)
		status = judge_proposals(outcome, repo, &pass, err);
	if (one_walk)
		outcome->walk = pass.walk;
	else
		walk_release(&pass.walk);
	return status;
}
