#include "steps.h"

static struct court court_of(const struct outcome *outcome, const char *branch)
{
	return (struct court){ .policy = &outcome->inputs->policy,
			       .mailmap = &outcome->inputs->mailmap,
			       .context = outcome->selection->context,
			       .branch = branch };
}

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
		struct verdict *verdict = (*node)->result;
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

	if (eras_find(&pass->court, repo, &range, outcome->arena, err) < 0 ||
	    group_proposals(outcome, &groups, err) < 0)
		return -1;
	*one_walk = groups.n == 1;
	VEC_EACH(entry, groups) {
		const struct group *group = entry->value;

		range.include = *one_walk ? range.include : group->tips;
		pass->court.branch = group->branch;
		walk_release(&pass->walk);
		if (pass_run(pass, repo, &range, outcome->arena, err) < 0)
			return -1;
		merge_verdicts(outcome, &pass->walk, *one_walk ? NULL : &seen);
	}
	return 0;
}

static int judge_proposals(struct outcome *outcome, struct repo *repo, struct pass *pass,
			   const struct check_options *options, struct error *err)
{
	VEC_EACH(proposal, outcome->selection->proposals) {
		pass->court.branch = proposal->target;
		if (proposal_judge_branch(outcome, repo, pass, proposal, err) < 0)
			return -1;
	}
	if (proposal_judge_text(outcome, &pass->court, err) < 0)
		return -1;
	return proposal_judge_policy(outcome, repo, &options->names, &pass->walk.boundary, err);
}

static int apply_excuses(struct outcome *outcome, struct repo *repo, const struct court *court,
			 const struct check_options *options, struct error *err)
{
	remedies_apply(&outcome->verdicts, &outcome->verdicts, outcome->arena);
	if (options->sources && sources_judge(outcome, repo, court, options->jobs, err) < 0)
		return -1;
	if (waivers_apply(outcome, repo, err) < 0)
		return -1;
	if (options->names.baseline &&
	    baseline_apply(outcome, outcome->inputs->baseline, options->names.baseline, err) < 0)
		return -1;
	return options->write_baseline ? baseline_write(outcome, options->write_baseline, err) : 0;
}

/* A base that the range ends on is an ancestor. For a plain A..B, no other base is. */
static int find_ancestry(struct outcome *outcome, struct repo *repo, const struct walk *walk,
			 struct error *err)
{
	const struct range *range = &outcome->selection->range;
	int reached = 1;

	for (size_t i = 0; reached > 0 && i < range->exclude.n; i++)
		if (!oid_list_has(&walk->boundary, &range->exclude.at[i]))
			reached = range->exclude.n == 1 && !range->first_parent
					  ? 0
					  : range_reaches(repo, &range->include,
							  &range->exclude.at[i], err);
	if (range->exclude.n)
		outcome->ancestry = reached ? BASE_IS_ANCESTOR : BASE_IS_NOT_ANCESTOR;
	return reached < 0 ? -1 : 0;
}

static int run_steps(struct outcome *outcome, struct repo *repo, struct pass *pass,
		     const struct check_options *options, struct error *err)
{
	bool is_audit = pass->court.context == CONTEXT_AUDIT, one_walk;

	if (judge_commits(outcome, repo, pass, &one_walk, err) < 0)
		return -1;
	if (!outcome->verdicts.n && options->fail_on_empty)
		return error_set(err, "empty-range",
				 "the range has 0 commits, and --fail-on-empty is set");
	if (judge_proposals(outcome, repo, pass, options, err) < 0 ||
	    (is_audit && find_ancestry(outcome, repo, &pass->walk, err) < 0) ||
	    apply_excuses(outcome, repo, &pass->court, options, err) < 0)
		return -1;
	outcome_settle(outcome);
	if (is_audit)
		totals_count(outcome);
	advice_give(outcome, repo, one_walk ? &pass->walk : NULL);
	return 0;
}

int check_run(struct outcome *outcome, struct repo *repo, const struct check_options *options,
	      struct error *err)
{
	struct pass pass = { .court = court_of(outcome, NULL),
			     .jobs = options->jobs,
			     .keep_requests = options->sources,
			     .progress = options->progress };
	int status;

	pass.court.only = options->only;
	pass.keep_all = options->all || (pass.court.context != CONTEXT_AUDIT &&
					 proposal_has_branch_rules(pass.court.policy));
	status = run_steps(outcome, repo, &pass, options, err);
	walk_release(&pass.walk);
	return status;
}

int check_message(struct outcome *outcome, const struct commit *message, const char *branch,
		  const struct rule_host *host, void *host_self, struct error *err)
{
	struct court court = court_of(outcome, branch);
	struct verdict *verdict =
		pass_message(&court, message, host, host_self, outcome->arena, err);

	if (!verdict)
		return -1;
	VEC_PUSH(outcome->verdicts, verdict);
	outcome_settle(outcome);
	return 0;
}
