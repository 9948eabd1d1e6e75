/* Sorts each finding by what would repair it. */
#include "commitgate/rules/rules.h"
#include "private.h"

void keep_oldest(const struct topic_commit **oldest, const struct topic_commit *commit)
{
	if (!*oldest || commit->index < (*oldest)->index)
		*oldest = commit;
}

size_t need_rebase_length(const struct need *need, const struct topic_commit *oldest)
{
	const struct topic_commit *commit = topic_find(&need->topic, &need->topic.tip);

	if (!need->is_checked_out || !oldest || oldest->blocker)
		return 0;
	/* A rebase makes each merge again, which can lose what the merge itself changed. */
	for (size_t count = 1; commit && commit->header.parent_count < 2 &&
			       (commit->is_own || commit->committed_by_user);
	     count++) {
		if (commit == oldest)
			return count;
		commit = commit->header.parent_count ? commit->parents[0] : NULL;
	}
	return 0;
}

static void note_obstacle(struct need *need, const struct topic_commit *commit)
{
	if (need->obstacle)
		return;
	if (!commit)
		need->obstacle = need->closure ? need->closure : LANDED;
	else if (commit->blocker)
		need->obstacle = commit->blocker->obstacle;
	else if (!commit->is_own)
		need->obstacle = "reword other people's commits";
	else if (commit->commit.has_nul)
		need->obstacle = "touch text that git hides";
	else if (!need->is_checked_out)
		need->obstacle = "rebase a branch that is not checked out";
	else
		need->obstacle = "rebase across a merge, or across other people's commits";
}

/* Whether the reader's sign-off, added to their own commit, would settle the finding. */
static bool takes_signoff(const struct need *need, const struct topic_commit *commit,
			  const struct finding *finding)
{
	return finding->repair == REPAIR_SIGN_OFF ||
	       (finding->repair == REPAIR_MAILMAP &&
		span_equal_nocase(commit->commit.author.email, need->topic.user.email));
}

/* For a commit that `fix` may reword. False if it cannot repair this finding. */
static bool add_fix(struct need *need, const struct advice_options *options,
		    const struct topic_commit *commit, const struct finding *finding)
{
	if (finding->edit && !options->tried_edits)
		need->edits = true;
	else if (takes_signoff(need, commit, finding) && !options->tried_signoff)
		need->signoff = true;
	else if (finding->repair != REPAIR_ASK_SIGN_OFF && finding->repair != REPAIR_MAILMAP)
		need->editor = true;
	else
		return false;
	keep_oldest(&need->fixable, commit);
	return true;
}

static void add_rebase(struct need *need, const struct topic_commit **oldest,
		       const struct topic_commit *commit)
{
	if (commit && need_rebase_length(need, commit))
		keep_oldest(oldest, commit);
	else
		note_obstacle(need, commit);
}

static bool is_readers(const struct need *need, const struct adviser *adviser,
		       const struct verdict *verdict)
{
	return need->topic.user.email.n &&
	       identity_same_person(&adviser->outcome->inputs->mailmap, adviser->arena,
				    need->topic.user, verdict->author->written);
}

/* For a finding that `fix` cannot repair. */
static void add_unfixable(struct need *need, const struct adviser *adviser,
			  const struct verdict *verdict, const struct topic_commit *commit,
			  const struct finding *finding)
{
	bool reader_signs = finding->repair == REPAIR_SIGN_OFF &&
			    (is_readers(need, adviser, verdict) ||
			     (commit && commit->committed_by_user && !adviser->elsewhere));

	if (finding_takes_remediation(finding) && reader_signs) {
		need->reader_remediates = true;
	} else if (reader_signs && commit && !commit->is_own && !need->other_key &&
		   need_rebase_length(need, commit)) {
		keep_oldest(&need->to_sign_as_committer, commit);
		return;
	} else if (finding_takes_remediation(finding)) {
		need->others_remediate = true;
	}
	if (!commit || commit->blocker || !topic_commit_is_editable(commit))
		note_obstacle(need, commit);
}

void need_add(struct need *need, const struct adviser *adviser, const struct verdict *verdict,
	      const struct topic_commit *commit, const struct finding *finding)
{
	bool is_editable = commit && topic_commit_is_editable(commit);
	const struct topic_commit *target = commit && finding->repair == REPAIR_AUTOSQUASH
						    ? topic_fixup_target(&need->topic, commit)
						    : NULL;

	need->other_key |= wants_other_key(finding);
	if (is_editable && commit->blocker && !oid_list_has(&need->blockers, &commit->blocker->id))
		VEC_PUSH(need->blockers, commit->blocker->id);
	if (finding->repair == REPAIR_SIGN_OFF && finding_takes_remediation(finding) &&
	    is_readers(need, adviser, verdict))
		VEC_PUSH(need->own_unsigned, verdict->id);

	if (adviser->elsewhere && is_editable && finding->repair == REPAIR_SIGN_OFF &&
	    finding_takes_remediation(finding) && signers_include_committer(finding->signers) &&
	    !commit->committed_by_user && !identity_is_forge(commit->commit.committer))
		need->author_may_be_away = true;

	if (target)
		add_rebase(need, &need->fixup_target, target);
	else if (finding->rule == &rule_signature)
		add_rebase(need, &need->to_sign, commit);
	else if (finding->repair == REPAIR_CHANGE)
		add_rebase(need, &need->to_change, commit);
	else if (!is_editable || commit->blocker ||
		 !add_fix(need, adviser->options, commit, finding))
		add_unfixable(need, adviser, verdict, commit, finding);
}

void need_finish(struct need *need)
{
	/* The reader may be the author or the committer. A remediation works for either. */
	if (!need->author_may_be_away)
		return;
	need->reader_remediates = true;
	need->signoff = false;
	if (!need->edits && !need->editor)
		need->fixable = NULL;
}
