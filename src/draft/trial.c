#include "commitgate/draft/draft.h"

struct history draft_sample(const struct history *history)
{
	return (struct history){ history->at,
				 history->n < DRAFT_SAMPLE ? history->n : DRAFT_SAMPLE };
}

int draft_try(struct trial *trial, struct span yaml, const struct history *history,
	      const struct mailmap *mailmap, struct error *err)
{
	struct history sample = draft_sample(history);
	struct policy policy = { 0 };
	struct criteria criteria = { .policy = &policy,
				     .mailmap = mailmap,
				     .context = CONTEXT_AUDIT };
	struct judge judge = { .criteria = &criteria, .queries = &no_repository };
	int status = policy_add_text(&policy, "the new policy", yaml, NULL, err);

	if (!status)
		status = policy_finish(&policy, err);
	/* Nobody reads a trial's advice, and a rule that has `help` spends no time on its own. */
	VEC_EACH(setting, policy.rules)
		setting->common.help = "";
	trial->commits = sample.n;
	trial->passing = 0;
	for (size_t i = 0; !status && i < sample.n; i++) {
		struct judgement judgement = { 0 };
		const char *last = NULL;

		status = judge_commit(&judge, &sample.at[i]->commit, NULL, &judgement, err);
		for (const struct finding *finding = judgement.findings; finding;
		     finding = finding->next) {
			if (finding->severity == SEVERITY_ERROR && finding->name != last) {
				map_put(&trial->failures, span_of(finding->name))->count++;
				last = finding->name;
			}
		}
		if (!last)
			trial->passing++;
		arena_reset(&judge.scratch);
	}
	judge_finish(&judge, trial->failures.arena);
	policy_release(&policy);
	return status;
}
