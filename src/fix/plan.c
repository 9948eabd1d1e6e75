/* Chooses the new message of each commit. Drafts are judged in place of the stored commits. */
#include "commitgate/rules/signers.h"
#include "private.h"

static void release(void *context)
{
	struct plan *plan = context;

	for (size_t i = 0; i < plan->rewrite->topic.commits.n; i++)
		buf_release(&plan->entries[i].message);
}

void plan_init(struct plan *plan, struct rounds *rounds, struct rewrite *rewrite,
	       const struct fix_options *options)
{
	const struct topic *topic = &rewrite->topic;

	*plan = (struct plan){
		.rounds = rounds,
		.options = options,
		.rewrite = rewrite,
		.entries = ARENA_ARRAY(rewrite->arena, struct plan_entry, topic->commits.n),
	};
	arena_defer(rewrite->arena, release, plan);
	VEC_EACH(verdict, rounds->run->outcome.verdicts) {
		const struct topic_commit *commit = topic_find(topic, &(*verdict)->id);

		if (commit)
			plan->entries[commit->index].failed_at_first =
				(*verdict)->status == STATUS_FAILED;
	}
}

static int judge_drafts(struct plan *plan, struct map *drafts, struct error *err)
{
	struct rounds *rounds = plan->rounds;
	int status;

	rounds_clear(rounds);
	*drafts = (struct map){ .arena = &rounds->arena };
	topic_mark_moves(&plan->rewrite->topic);
	VEC_EACH(commit, plan->rewrite->topic.commits)
		if ((*commit)->moves || topic_commit_is_editable(*commit))
			map_put(drafts, oid_bytes(&(*commit)->id))->value =
				(void *)rewrite_draft(plan->rewrite, *commit, &rounds->arena);
	rounds->options.judge.drafts = drafts;
	status = rounds_judge(rounds, err);
	rounds->options.judge.drafts = NULL;
	return status;
}

static struct span signoff_line(const struct plan *plan, struct span key)
{
	struct identity user = plan->rewrite->topic.user;

	return span_of(arena_format(&plan->rounds->arena, "%.*s: %.*s <%.*s>", SPAN_ARG(key),
				    SPAN_ARG(user.name), SPAN_ARG(user.email)));
}

/* The sign-off to add, or absent. */
static struct span wanted_signoff(const struct plan *plan, const struct verdict *verdict,
				  const struct commit *draft)
{
	struct span line;

	if (!plan->options->signoff)
		return NO_SPAN;
	for (const struct finding *finding = verdict_findings(verdict); finding;
	     finding = finding->next)
		if (finding_state(finding) == FINDING_OPEN && finding->signers &&
		    (finding->repair == REPAIR_SIGN_OFF || finding->repair == REPAIR_MAILMAP))
			return signoff_line(plan, signoff_key(&finding->signers->options->keys));
	if (policy_signoff(&plan->rounds->run->inputs.policy) || draft->kind == KIND_MERGE)
		return NO_SPAN;
	/* The sign-offs may be for the DCO app, where the policy itself does not ask for them. */
	line = signoff_line(plan, SPAN("Signed-off-by"));
	return signoff_is_present(draft, line) ? NO_SPAN : line;
}

/* Edits come first, since one may mend the sign-off that is there. */
static struct span improve(const struct plan *plan, const struct verdict *verdict,
			   const struct commit *draft)
{
	struct arena *arena = &plan->rounds->arena;
	struct span edited = edits_apply(arena, draft->stored, verdict_findings(verdict));
	struct span signoff = wanted_signoff(plan, verdict, draft);

	if (span_equal(edited, draft->stored) && signoff.p)
		return signoff_add(arena, draft, signoff);
	return edited;
}

static void give_up(struct plan_entry *entry, struct topic_commit *commit)
{
	entry->frozen = true;
	commit->message = entry->typed;
}

/* Takes one commit a step further. Returns whether its planned message has changed. */
static bool step(struct plan *plan, struct topic_commit *commit, const struct verdict *verdict,
		 const struct commit *draft)
{
	struct plan_entry *entry = &plan->entries[commit->index];
	bool fails = verdict->status == STATUS_FAILED;
	struct span next = improve(plan, verdict, draft);

	if (commit->blocker) {
		if (fails && (!span_equal(next, draft->stored) || typing_is_wanted(plan, verdict)))
			plan->blocked = commit;
		return false;
	}
	if (span_equal(next, draft->stored)) {
		/* Mending a warning must not cost the commit its pass. */
		if (!fails || entry->failed_at_first || entry->typed.p || !entry->message.n)
			return false;
		give_up(entry, commit);
	} else if (!rounds_may_go_on(&entry->seen, next)) {
		give_up(entry, commit);
	} else {
		entry->message.n = 0;
		buf_add(&entry->message, next);
		commit->message = buf_span(&entry->message);
	}
	return true;
}

int plan_settle(struct plan *plan, struct error *err)
{
	const struct topic *topic = &plan->rewrite->topic;
	bool changed = true;
	struct map drafts;

	for (size_t i = 0; i < topic->commits.n; i++)
		plan->entries[i].seen = (struct map){ .arena = topic->arena };
	while (changed && !plan->blocked) {
		if (judge_drafts(plan, &drafts, err) < 0)
			return -1;
		changed = false;
		VEC_EACH(verdict, plan->rounds->run->outcome.verdicts) {
			struct topic_commit *commit = topic_find(topic, &(*verdict)->id);

			if (commit && topic_commit_is_editable(commit) &&
			    !plan->entries[commit->index].frozen)
				changed |= step(plan, commit, *verdict,
						map_get(&drafts, oid_bytes(&commit->id)));
		}
	}
	return 0;
}
