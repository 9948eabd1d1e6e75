/* The steps of `fix`, in order. All that can fail comes before the branch moves. */
#include "commitgate/rules/rules.h"
#include "private.h"

/* The whole range must lie on one branch. */
static int choose_ref(struct rewrite *rewrite, const struct selection *selection, struct error *err)
{
	VEC_EACH(proposal, selection->proposals) {
		const char *ref = topic_find_ref(rewrite->repo, proposal, rewrite->arena,
						 &rewrite->topic.tip);

		if (!ref) {
			error_set(err, "cannot-rewrite", "commit %s is not on the current branch",
				  oid_short(&proposal->tip).text);
			return error_hint(err,
					  "Check out the branch that has it, or end the range in "
					  "the name of a local branch, as in 'main..topic'.");
		}
		if (rewrite->topic.ref && strcmp(ref, rewrite->topic.ref) != 0) {
			error_set(err, "cannot-rewrite", "the range spans more than one branch");
			return error_hint(err, "Fix one branch at a time.");
		}
		rewrite->topic.ref = ref;
	}
	return rewrite->topic.ref ? 0 : error_set(err, "no-range", "the range is on no branch");
}

/* A sign-off that no checker accepts would be a rewrite for nothing. */
static int require_signer(const struct rewrite *rewrite, struct error *err)
{
	const char *user = identity_format(rewrite->arena, rewrite->topic.user);
	const char *problem = identity_parse_trailer(span_of(user), &(struct identity){ 0 });

	if (!problem)
		return 0;
	error_set(err, "usage", "git knows you as %s, and a sign-off in that name %s", user,
		  problem);
	return error_hint(err, "Set user.name and user.email with 'git config'.");
}

/* Ends in an error whose hint is the advice for the branch as it is. */
static int refuse_blocked(struct plan *plan, struct error *err)
{
	const struct outcome *outcome = &plan->rounds->run->outcome;
	struct buf commands = { 0 };

	rounds_clear(plan->rounds);
	if (rounds_judge(plan->rounds, err) < 0 || run_total(plan->rounds->run, err) < 0)
		return -1;
	VEC_EACH(advice, outcome->advice)
		if (advice->command)
			buf_join(&commands, "; ", span_of(advice->command));
	error_set(err, "cannot-rewrite", "nothing was changed, because rewording %s would %s",
		  oid_short(&plan->blocked->id).text, plan->blocked->blocker->obstacle);
	if (!commands.n)
		return error_hint(err, "Ask a maintainer to waive the findings of that commit.");
	return error_hint(err, "This repairs what it can, and leaves that commit as it is: %s",
			  buf_finish(&commands, outcome->arena).p);
}

static int choose_messages(struct plan *plan, struct error *err)
{
	const struct fix_options *options = plan->options;

	if (plan_settle(plan, err) < 0)
		return -1;
	if (!plan->blocked && options->edit && !options->dry_run &&
	    (typing_run(plan, err) < 0 || plan_settle(plan, err) < 0))
		return -1;
	if (!plan->blocked && references_follow_titles(&plan->rewrite->topic) &&
	    plan_settle(plan, err) < 0)
		return -1;
	return plan->blocked ? refuse_blocked(plan, err) : 0;
}

static void follow(const struct topic *topic, struct oid *id)
{
	const struct topic_commit *commit = topic_find(topic, id);

	if (commit && commit->moves)
		*id = commit->new_id;
}

/* Stores the new commits, and judges them as they are stored: with their ids and signatures. */
static int write_and_judge(struct plan *plan, struct error *err)
{
	struct selection *selection = &plan->rounds->run->selection;
	const struct topic *topic = &plan->rewrite->topic;

	if (rewrite_write(plan->rewrite, err) < 0)
		return -1;
	VEC_EACH(id, selection->range.include)
		follow(topic, id);
	VEC_EACH(batch, selection->batches)
		VEC_EACH(id, batch->range.include)
			follow(topic, id);
	VEC_EACH(proposal, selection->proposals)
		follow(topic, &proposal->tip);
	rounds_clear(plan->rounds);
	return rounds_judge(plan->rounds, err);
}

/* Returns whether there were any. */
static bool drop_signature_findings(struct verdict *verdict)
{
	struct finding **link = &verdict->detail->findings;
	bool dropped = false;

	while (*link) {
		if ((*link)->rule == &rule_signature) {
			*link = (*link)->next;
			dropped = true;
		} else {
			link = &(*link)->next;
		}
	}
	return dropped;
}

/* A dry run signs nothing, so its drafts have the old signatures in place of the new ones. */
static void assume_signatures(struct outcome *outcome, const struct rewrite *rewrite)
{
	bool assumed = false;

	VEC_EACH(verdict, outcome->verdicts) {
		const struct topic_commit *commit = topic_find(&rewrite->topic, &(*verdict)->id);

		if (!verdict_findings(*verdict) || !commit || !commit->moves ||
		    !rewrite_signs(rewrite, commit) || !drop_signature_findings(*verdict))
			continue;
		(*verdict)->status = STATUS_PASSED;
		assumed = true;
	}
	outcome_settle(outcome);
	if (assumed)
		VEC_PUSH(outcome->notes, "A dry run signs nothing. This verdict assumes that the "
					 "policy trusts the key that git would sign with.");
}

static int repair(struct run *run, const struct fix_options *options, struct plan *plan,
		  struct error *err)
{
	struct rewrite *rewrite = plan->rewrite;
	struct rounds *rounds;
	bool moves;

	if (run_open_repo(run, err) < 0 || rewrite_open(rewrite, &run->arena, run->repo, err) < 0 ||
	    (options->signoff && require_signer(rewrite, err) < 0) ||
	    rewrite_require_idle(rewrite, err) < 0 || !(rounds = rounds_start(run, err)) ||
	    choose_ref(rewrite, &run->selection, err) < 0 ||
	    rewrite_require_idle(rewrite, err) < 0 || rounds_judge(rounds, err) < 0 ||
	    topic_read(&rewrite->topic, &run->outcome, err) < 0)
		return -1;
	plan_init(plan, rounds, rewrite, options);
	if (choose_messages(plan, err) < 0)
		return -1;
	moves = topic_mark_moves(&rewrite->topic) && !options->dry_run;
	if (options->dry_run)
		assume_signatures(&run->outcome, rewrite);
	if ((moves && write_and_judge(plan, err) < 0) ||
	    summary_add(&run->outcome, plan, err) < 0 || (moves && rewrite_move(rewrite, err) < 0))
		return -1;
	rounds->options.advice.tried_edits = true;
	rounds->options.advice.tried_signoff = options->signoff;
	return run_total(run, err);
}

/* Even a report that could not be written ends in exit 2, which promises an unchanged branch. */
static void take_back(struct plan *plan, const struct report_options *options)
{
	struct rewrite *rewrite = plan->rewrite;
	const char *saved = typing_saved_in(plan);
	struct error err;

	if (rewrite->moved.n && rewrite_undo(rewrite, &err) < 0)
		report_say("error",
			   arena_format(rewrite->arena, "%s; to put %s back, run: %s", err.message,
					rewrite->topic.ref, rewrite_undo_command(rewrite)),
			   options);
	if (saved)
		report_say(
			"note",
			arena_format(rewrite->arena,
				     "what you typed is saved in %s, and the next 'commitgate fix "
				     "--edit' starts from it",
				     saved),
			options);
}

/* A refusal keeps its advice, for formats that have a place for it. */
static void fail(struct outcome *outcome, const struct plan *plan, const struct error *err)
{
	struct outcome refused = { .advice = outcome->advice };

	outcome->advice.at = NULL;
	outcome_fail(outcome, err);
	if (plan->blocked)
		outcome->advice = refused.advice;
	else
		VEC_RELEASE(refused.advice);
}

/* Only text and JSON show the changes, but no user should be left without the way back. */
static void note_undo(struct outcome *outcome, enum format format)
{
	if (outcome->changes && outcome->changes->undo && format != FORMAT_TEXT &&
	    format != FORMAT_JSON)
		VEC_PUSH(outcome->notes, arena_format(outcome->arena, "To undo this fix, run: %s",
						      outcome->changes->undo));
}

void fix_branch(struct run *run, const struct fix_options *options,
		const struct report_plan *reports)
{
	struct plan *plan = ARENA_NEW(&run->arena, struct plan);
	struct error err;

	plan->rewrite = ARENA_NEW(&run->arena, struct rewrite);
	if (repair(run, options, plan, &err) < 0)
		fail(&run->outcome, plan, &err);
	note_undo(&run->outcome, reports->format);
	report_deliver(&run->outcome, reports);
	if (run->outcome.result == RESULT_ERROR) {
		take_back(plan, &reports->options);
		return;
	}
	if (typing_saved_in(plan))
		typing_forget(plan);
	if (plan->rewrite->moved.n && rewrite_announce(plan->rewrite, &err) < 0)
		report_say(
			"warning",
			arena_format(&run->arena, "the post-rewrite hook failed: %s", err.message),
			&reports->options);
}
