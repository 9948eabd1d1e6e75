#include "commitgate/base/process.h"
#include "commitgate/outcome/outcome.h"
#include "commitgate/rules/signers.h"

/* What the failed commits need, and how far back they reach. */
struct need {
	size_t commits, by_repair[REPAIR_COUNT];
	bool remediable; /* Some sign-off can come from a remediation commit. */
};

static struct need survey(const struct outcome *outcome)
{
	struct need need = { 0 };

	VEC_EACH(verdict, outcome->verdicts) {
		need.commits += (*verdict)->status == STATUS_FAILED;
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next) {
			if (!outcome_fails_on(outcome, finding))
				continue;
			need.by_repair[finding->repair]++;
			need.remediable |= finding_takes_remediation(finding);
		}
	}
	return need;
}

/* The commits that a repair would rewrite: from the tip down to the oldest one at fault. */
struct rewrite {
	const struct walk_node *oldest;
	size_t count;
	const char *obstacle; /* Why that would not be safe, or NULL. */
};

static struct rewrite plan_rewrite(const struct walk *walk, const struct oid *tip,
				   const struct need *need, struct span me)
{
	const struct walk_node *node = NULL;
	struct rewrite rewrite = { 0 };
	size_t left = need->commits;

	VEC_EACH(candidate, walk->commits)
		node = oid_equal(&(*candidate)->id, tip) ? *candidate : node;
	/* A fixup's target is further back, so folding it in may rewrite the whole range. */
	for (; node && walk_includes(node) && (left || need->by_repair[REPAIR_AUTOSQUASH]);
	     node = node->parent_count ? node->parents[0] : NULL) {
		const struct verdict *verdict = verdict_at(node);

		if (!me.p)
			me = verdict->author->written.email;
		if (node->parent_count > 1)
			return (struct rewrite){ .obstacle = "cross a merge" };
		if (!span_equal_nocase(me, verdict->author->written.email))
			return (struct rewrite){ .obstacle = "rewrite other people's commits" };
		left -= verdict->status == STATUS_FAILED;
		rewrite.oldest = node;
		rewrite.count++;
	}
	return left ? (struct rewrite){ .obstacle = "touch more than one branch" } : rewrite;
}

/* If the oldest commit is unpublished, so are those above it. Any doubt counts as published. */
static bool is_published(struct repo *repo, const struct oid *oldest)
{
	struct oid_list public = { 0 };
	struct error ignored;
	bool published = repo_ref_tips(repo, "refs/remotes/*", &public, &ignored) < 0 ||
			 repo_ref_tips(repo, "refs/tags/*", &public, &ignored) < 0 ||
			 (public.n && range_reaches(repo, &public, oldest, &ignored) != 0);

	VEC_RELEASE(public);
	return published;
}

static struct rewrite find_rewrite(const struct outcome *outcome, struct repo *repo,
				   const struct need *need)
{
	const struct walk *walk = &outcome->walk;
	const struct selection *selection = outcome->selection;
	/* A pull request's branch is its author's own to rewrite, on their own machine. */
	bool elsewhere = selection->context == CONTEXT_PULL_REQUEST ||
			 selection->context == CONTEXT_PRE_RECEIVE;
	struct identity me = config_user(repo_config(repo), ROLE_COMMITTER, outcome->arena);
	struct rewrite rewrite;
	struct oid head;

	if (selection->context == CONTEXT_PUSH || selection->context == CONTEXT_MERGE_QUEUE)
		return (struct rewrite){ .obstacle = "rewrite published history" };
	if (!walk->commits.n || selection->range.include.n != 1)
		return (struct rewrite){ .obstacle = "touch more than one branch" };
	rewrite = plan_rewrite(walk, &selection->range.include.at[0], need,
			       elsewhere ? NO_SPAN : me.email);
	if (rewrite.obstacle || !rewrite.oldest || elsewhere)
		return rewrite;
	if (!repo_ref(repo, "HEAD", &head) || !oid_equal(&head, &selection->range.include.at[0]))
		rewrite.obstacle = "start from another commit than the one that is checked out";
	else if (is_published(repo, &rewrite.oldest->id))
		rewrite.obstacle = "rewrite published history";
	return rewrite;
}

static void advise(struct outcome *outcome, const char *text, const char *command)
{
	VEC_PUSH(outcome->advice, (struct advice){ .text = text, .command = command });
}

static void advise_rewrite(struct outcome *outcome, const struct need *need,
			   const struct rewrite *rewrite)
{
	const struct walk_node *oldest = rewrite->oldest;
	struct arena *arena = outcome->arena;
	const char *base =
		oldest->parent_count
			? arena_format(arena, "%s", oid_short(&oldest->parents[0]->id).text)
			: "--root";
	const char *which = rewrite->count == 1
				    ? "the last commit"
				    : arena_format(arena, "the last %zu commits", rewrite->count);
	bool sign = (need->by_repair[REPAIR_SIGN_OFF] || need->by_repair[REPAIR_MAILMAP]) &&
		    !need->by_repair[REPAIR_ASK_SIGN_OFF];
	const char *signoff = sign ? " --signoff" : "";

	if (need->by_repair[REPAIR_AUTOSQUASH] || need->by_repair[REPAIR_CHANGE] ||
	    (rewrite->count > 1 && (need->by_repair[REPAIR_REWORD] || !sign)))
		advise(outcome,
		       arena_format(arena,
				    "To repair %s, marking those to change as 'reword' or 'edit':",
				    which),
		       arena_format(arena, "git rebase --interactive%s%s %s",
				    need->by_repair[REPAIR_AUTOSQUASH] ? " --autosquash" : "",
				    signoff, base));
	else if (need->by_repair[REPAIR_REWORD] || !sign)
		advise(outcome, "To reword the last commit:",
		       arena_format(arena, "git commit --amend --only --allow-empty%s", signoff));
	else
		advise(outcome, arena_format(arena, "To sign off %s:", which),
		       rewrite->count == 1
			       ? "git commit --amend --only --allow-empty --no-edit --signoff"
			       : arena_format(arena, "git rebase --signoff %s", base));
}

static const char *remediate_command(const struct outcome *outcome)
{
	const struct range *range = &outcome->selection->range;
	struct buf command = { 0 };

	buf_puts(&command, "commitgate remediate");
	if (range->include.n == 1 && range->exclude.n <= 3) {
		buf_format(&command, " %s", oid_short(&range->include.at[0]).text);
		VEC_EACH(id, range->exclude)
			buf_format(&command, " ^%s", oid_short(id).text);
	}
	buf_puts(&command, " | git commit --only --allow-empty -F -");
	return buf_finish(&command, outcome->arena).p;
}

static void advise_message(struct outcome *outcome)
{
	const char *file = outcome->selection->message_file;

	if (file)
		advise(outcome,
		       "Your message is still there. To edit it and try again, with any flags that "
		       "you used:",
		       arena_format(outcome->arena, "git commit --edit --file %s",
				    shell_quote(outcome->arena, span_of(file))));
}

void advice_give(struct outcome *outcome, struct repo *repo)
{
	struct need need = survey(outcome);
	struct rewrite rewrite = { 0 };

	if (!need.commits)
		return;
	if (outcome->selection->message) {
		advise_message(outcome);
		return;
	}
	if (outcome->selection->context != CONTEXT_AUDIT)
		rewrite = find_rewrite(outcome, repo, &need);
	if (rewrite.oldest && !rewrite.obstacle) {
		advise_rewrite(outcome, &need, &rewrite);
		return;
	}
	if (rewrite.obstacle)
		advise(outcome,
		       arena_format(outcome->arena,
				    "No command to rewrite these commits is offered, because it "
				    "would %s.",
				    rewrite.obstacle),
		       NULL);
	if (need.remediable)
		advise(outcome, "Each author can add the missing sign-offs in a new commit:",
		       remediate_command(outcome));
	if (outcome->selection->context == CONTEXT_AUDIT)
		advise(outcome,
		       "History that has landed cannot be reworded. Excuse a finding with a "
		       "waiver, or all of them with --write-baseline FILE.",
		       NULL);
}
