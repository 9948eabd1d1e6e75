#include "commitgate/judge/programs.h"
#include "steps.h"

static bool is_worse(const struct verdict *verdict, const struct verdict *other)
{
	struct tally a = { 0 }, b = { 0 };

	tally_add_findings(&a, verdict_findings(verdict));
	tally_add_findings(&b, verdict_findings(other));
	return a.errors != b.errors ? a.errors > b.errors : a.warnings > b.warnings;
}

static bool has_like(const struct finding *list, const struct finding *finding)
{
	for (; list; list = list->next)
		if (list->severity <= finding->severity && !strcmp(list->name, finding->name) &&
		    !strcmp(list->code, finding->code))
			return true;
	return false;
}

/* The worse verdict's findings may all be excused later, so the other's are kept too. */
static void combine(struct verdict *kept, const struct verdict *verdict)
{
	struct finding *others = verdict_findings(verdict);

	if (is_worse(verdict, kept)) {
		others = verdict_findings(kept);
		*kept = *verdict;
	}
	for (struct finding *next; others; others = next) {
		next = others->next;
		others->next = NULL;
		if (!has_like(kept->detail->findings, others))
			findings_append(&kept->detail->findings, others);
	}
}

/* A commit that goes to several branches is listed once. */
static void merge_verdicts(struct outcome *outcome, const struct walk *walk, struct map *seen)
{
	VEC_EACH(node, walk->commits) {
		struct verdict *verdict = verdict_at(*node);
		struct map_entry *entry = seen ? map_put(seen, oid_bytes(&verdict->id)) : NULL;

		if (!entry || !entry->value)
			VEC_PUSH(outcome->verdicts, verdict);
		else
			combine(entry->value, verdict);
		if (entry && !entry->value)
			entry->value = verdict;
	}
}

/* Leaves the last walk in `pass`. */
static int judge_commits(struct outcome *outcome, struct repo *repo, struct pass *pass,
			 struct pending_walks *for_programs, struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct map seen = { .arena = outcome->arena };

	if (cutoffs_find(&pass->criteria, repo, &selection->range, outcome->arena, err) < 0)
		return -1;
	outcome->cutoffs = pass->criteria.cutoffs;
	VEC_EACH(batch, selection->batches) {
		pass->criteria.branch = batch->first->target;
		pass->criteria.proposal = batch->first;
		walk_release(&pass->walk);
		if (pass_run(pass, repo, &batch->range, outcome->arena, err) < 0)
			return -1;
		merge_verdicts(outcome, &pass->walk, selection->batches.n > 1 ? &seen : NULL);
		programs_defer(for_programs, pass);
	}
	return 0;
}

int judge_selection(struct outcome *outcome, struct repo *repo, const struct judge_options *options,
		    struct error *err)
{
	struct pass pass = { .criteria = criteria_of(outcome, NULL), .options = *options };
	struct pending_walks for_programs = { 0 };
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
	if (pass.criteria.policy->programs.n)
		pass.options.keep_all = true;
	status = judge_commits(outcome, repo, &pass, &for_programs, err);
	if (!status)
		status = programs_judge(&for_programs, outcome, repo, options->drafts, err);
	programs_release(&for_programs);
	if (!status)
		status = branches_judge(outcome, repo, &pass, err);
	if (!status)
		status = pull_request_judge(outcome, repo, &pass.criteria, err);
	if (outcome->selection->batches.n == 1)
		outcome->walk = pass.walk;
	else
		walk_release(&pass.walk);
	return status;
}
