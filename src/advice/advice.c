/* Chooses the advice for each branch, in the order in which its commands must run. */
#include "private.h"

/* A push of more branches than this gets advice for the first few. */
enum {
	MOST_BRANCHES = 8
};

#define COMMIT_FROM_PIPE " | git commit --only --allow-empty -F -"

/* A run that passes gets advice only where its warnings can be mended before anything is pushed. */
static bool counts(const struct adviser *adviser, const struct finding *finding)
{
	const struct outcome *outcome = adviser->outcome;

	if (outcome->result == RESULT_FAIL)
		return outcome_fails_on(outcome, finding);
	return finding_state(finding) == FINDING_OPEN && finding->edit &&
	       outcome->selection->context == CONTEXT_CHECK && !adviser->options->tried_edits;
}

/* Whether the branch as a whole is at fault, as when it has too many commits. */
static bool branch_needs_rebase(const struct adviser *adviser)
{
	for (const struct finding *finding = adviser->outcome->findings; finding;
	     finding = finding->next)
		if (finding->repair == REPAIR_CHANGE && finding->rule && counts(adviser, finding))
			return true;
	return false;
}

static const struct verdict *newest_at_fault(const struct adviser *adviser)
{
	VEC_EACH(verdict, adviser->outcome->verdicts)
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			if (counts(adviser, finding))
				return *verdict;
	return adviser->outcome->verdicts.n && branch_needs_rebase(adviser)
		       ? adviser->outcome->verdicts.at[0]
		       : NULL;
}

/* Whether `commitgate check`, with no revisions, would judge the same commits. */
static bool has_default_range(const struct adviser *adviser)
{
	return adviser->outcome->selection->context == CONTEXT_CHECK &&
	       !adviser->options->named_range;
}

static const char *fix_range(const struct adviser *adviser, struct need *need)
{
	if (has_default_range(adviser) && !need->blockers.n)
		return "";
	oid_list_extend(&need->blockers, &need->topic.boundary);
	/* A bare revision would be one commit. */
	return need->blockers.n ? words_range(adviser, need->tip, &need->blockers) : "";
}

static const char *fix_purpose(const struct adviser *adviser, const struct need *need)
{
	if (adviser->outcome->result == RESULT_PASS)
		return "mend the warnings that have a safe edit";
	if (need->editor)
		return need->signoff ? "sign off your commits, and reword those that need it"
				     : "reword the commits that need it";
	if (need->signoff)
		return need->edits ? "sign off your commits and mend their messages"
				   : "sign off your commits";
	return "mend the messages";
}

static void advise_fix(const struct adviser *adviser, struct need *need)
{
	struct arena *arena = adviser->arena;
	const char *purpose = fix_purpose(adviser, need), *text;
	enum context context = adviser->outcome->selection->context;

	if (context == CONTEXT_PULL_REQUEST || context == CONTEXT_PUSH)
		text = arena_format(arena,
				    "To %s, run this on your branch, then 'git push "
				    "--force-with-lease':",
				    purpose);
	else
		text = arena_format(arena, "To %s%s:", purpose,
				    adviser->elsewhere ? ", run this on your branch" : "");
	advise(adviser, text,
	       arena_format(arena, "commitgate fix%s%s%s%s", need->signoff ? " --signoff" : "",
			    need->editor ? " --edit" : "", words_flags(adviser, ADVISED_FIX),
			    fix_range(adviser, need)));
}

static const char *remediate_range(const struct adviser *adviser, const char *tip)
{
	const struct outcome *outcome = adviser->outcome;
	const struct range *range = &outcome->selection->range;

	if (has_default_range(adviser) || (!tip && range->include.n != 1))
		return "";
	if (!tip)
		tip = arena_format(adviser->arena, "%s", oid_short(&range->include.at[0]).text);
	/* The boundary is part of the branch's own history, so any clone of the branch has it. */
	if (outcome->walk.commits.n &&
	    (adviser->elsewhere || outcome->selection->context == CONTEXT_PRE_PUSH))
		return words_range(adviser, tip, &outcome->walk.boundary);
	return words_range(adviser, tip, &range->exclude);
}

static void advise_remediation(const struct adviser *adviser, const struct need *need)
{
	const char *command;

	if (!need->reader_remediates && !need->others_remediate)
		return;
	command = arena_format(adviser->arena, "commitgate remediate%s%s" COMMIT_FROM_PIPE,
			       words_flags(adviser, ADVISED_REMEDIATE),
			       remediate_range(adviser, need->tip));
	if (need->others_remediate && !need->topic.user.email.n) {
		advise(adviser,
		       "Each author can add the missing sign-offs in a new commit:", command);
		return;
	}
	if (need->reader_remediates)
		advise(adviser, "To add your missing sign-offs in a new commit:", command);
	/* It is not given as a command, since it would do nothing for this reader. */
	if (need->others_remediate)
		advise(adviser,
		       arena_format(adviser->arena,
				    "Nobody can sign off for someone else. Ask each person who "
				    "has not signed off to run this on the branch: %s",
				    command),
		       NULL);
}

/* A remediation comes last, since it cites ids that the other commands would change. */
static void advise_branch(const struct adviser *adviser, struct need *need)
{
	advise_autosquash(adviser, need);
	advise_change(adviser, need);
	advise_committer_signoff(adviser, need);
	advise_signing(adviser, need);
	if (need->fixable && !need->is_readers_default)
		advise_fix(adviser, need);
	if (need->fixable && adviser->elsewhere)
		advise_git_rewording(adviser, need);
	if (adviser->outcome->result != RESULT_FAIL)
		return;
	if (need->obstacle && adviser->outcome->selection->context != CONTEXT_AUDIT)
		advise(adviser,
		       arena_format(adviser->arena,
				    "No command to rewrite %s is offered, because it would %s.",
				    adviser->outcome->advice.n ? "the other commits"
							       : "these commits",
				    need->obstacle),
		       NULL);
	advise_remediation(adviser, need);
	if (need->reader_remediates && adviser->elsewhere)
		advise_git_remediation(adviser, need);
	if ((need->fixable && !need->is_readers_default) || need->reader_remediates ||
	    need->others_remediate)
		terms_explain(adviser);
}

/* Each verdict is for the first branch that has its commit, or else for the last. */
static void survey(const struct adviser *adviser, struct need *need, struct map *done, bool is_last)
{
	VEC_EACH(each, adviser->outcome->verdicts) {
		const struct verdict *verdict = *each;
		const struct topic_commit *commit;

		/* Where nothing may be rewritten, this is all that can be learnt. */
		if (need->closure && need->others_remediate)
			return;
		if (!verdict_findings(verdict))
			continue;
		commit = topic_find(&need->topic, &verdict->id);
		if (done &&
		    (!(commit || is_last) || !map_first_sight(done, oid_bytes(&verdict->id))))
			continue;
		for (const struct finding *finding = verdict_findings(verdict); finding;
		     finding = finding->next)
			if (counts(adviser, finding))
				need_add(need, adviser, verdict, commit, finding);
	}
}

static void advise_proposals(const struct adviser *shared, struct identity author)
{
	const struct selection *selection = shared->outcome->selection;
	size_t count = selection->proposals.n;
	struct map done = { .arena = shared->arena };

	if (selection->context == CONTEXT_AUDIT && count)
		count = 1;
	for (size_t i = 0; i < count && i < MOST_BRANCHES; i++) {
		struct need need = { .proposal = &selection->proposals.at[i] };
		struct adviser adviser = *shared;

		branch_read(&adviser, &need, author);
		if (!has_default_range(&adviser))
			terms_find(&adviser, need.proposal);
		survey(&adviser, &need, count > 1 ? &done : NULL, i + 1 == count);
		if (count == 1 && need.topic.commits.n && branch_needs_rebase(&adviser) &&
		    need_rebase_length(&need, need.topic.commits.at[0]))
			need.to_change = need.topic.commits.at[0];
		need_finish(&need);
		advise_branch(&adviser, &need);
		VEC_RELEASE(need.blockers);
		VEC_RELEASE(need.own_unsigned);
	}
}

void advice_give(struct outcome *outcome, struct repo *repo, const struct advice_options *options)
{
	enum context context = outcome->selection->context;
	struct adviser adviser = {
		.outcome = outcome,
		.arena = outcome->arena,
		.repo = repo,
		.options = options,
		.elsewhere = context == CONTEXT_PULL_REQUEST || context == CONTEXT_PUSH ||
			     context == CONTEXT_MERGE_QUEUE || context == CONTEXT_PRE_RECEIVE,
	};
	const struct verdict *at_fault;

	if (outcome->selection->message) {
		advise_message(&adviser);
		return;
	}
	if (!(at_fault = newest_at_fault(&adviser)))
		return;
	advise_proposals(&adviser, at_fault->author->written);
	if (context == CONTEXT_AUDIT)
		advise(&adviser,
		       "History that has landed cannot be reworded. Excuse a finding with a "
		       "waiver, or all of them with --write-baseline FILE.",
		       NULL);
}
