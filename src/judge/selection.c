#include "steps.h"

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
			 struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct map seen = { .arena = outcome->arena };

	if (cutoffs_find(&pass->criteria, repo, &selection->range, outcome->arena, err) < 0)
		return -1;
	outcome->cutoffs = pass->criteria.cutoffs;
	VEC_EACH(batch, selection->batches) {
		pass->criteria.branch = batch->first->target;
		walk_release(&pass->walk);
		if (pass_run(pass, repo, &batch->range, outcome->arena, err) < 0)
			return -1;
		merge_verdicts(outcome, &pass->walk, selection->batches.n > 1 ? &seen : NULL);
	}
	return 0;
}

int judge_selection(struct outcome *outcome, struct repo *repo, const struct judge_options *options,
		    struct error *err)
{
	struct pass pass = { .criteria = criteria_of(outcome, NULL), .options = *options };

	int status;

	if (outcome->selection->message)
		return message_judge(outcome, err);
	pass.criteria.only = options->only;
	pass.criteria.keeps_evidence = options->keep_all;
	if (pass.criteria.context == CONTEXT_CHECK || pass.criteria.context == CONTEXT_PRE_PUSH)
		pass.criteria.user = config_user(repo_config(repo), ROLE_COMMITTER, outcome->arena);
	if (pass.criteria.context != CONTEXT_AUDIT &&
	    outcome->selection->branch_policy.measures_branches)
		pass.options.keep_all = true;
	status = judge_commits(outcome, repo, &pass, err);
	if (!status)
		status = branches_judge(outcome, repo, &pass, err);
	if (!status)
		status = pull_request_judge(outcome, &pass.criteria, err);
	if (outcome->selection->batches.n == 1)
		outcome->walk = pass.walk;
	else
		walk_release(&pass.walk);
	return status;
}
