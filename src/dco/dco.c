#include "steps.h"

static void list_waiting(const struct verdicts *verdicts, struct map *seen, struct waiting *waiting)
{
	for (size_t i = 0; i < verdicts->n; i++) {
		for (const struct finding *finding = verdict_findings(verdict_in_turn(verdicts, i));
		     finding; finding = finding->next) {
			uintptr_t options;

			if (!awaits_signers(finding))
				continue;
			options = (uintptr_t)finding->signers->options;
			if (map_first_sight(
				    seen, (struct span){ (const char *)&options, sizeof(options) }))
				VEC_PUSH(*waiting, finding->signers);
		}
	}
}

static int settle_verdicts(struct dco *dco, const struct declarations *all,
			   const struct verdicts *verdicts)
{
	for (size_t i = 0; all->by_target.n && i < verdicts->n; i++)
		for (struct finding *finding = verdict_findings(verdicts->at[i]); finding;
		     finding = finding->next)
			if (declarations_settle(dco, all, &verdicts->at[i]->id, finding) < 0)
				return -1;
	return 0;
}

/* A run with nothing to settle reads nothing more. */
static int gather(struct dco *dco, const struct later *later, const struct behind *behind,
		  struct declarations *all)
{
	struct map seen = { .arena = &dco->scratch };
	struct waiting waiting = { 0 };
	int status = 0;

	list_waiting(&dco->outcome->verdicts, &seen, &waiting);
	if (behind)
		list_waiting(sources_verdicts(behind), &seen, &waiting);
	if (waiting.n) {
		declarations_add_verdicts(all, &dco->outcome->verdicts);
		status = later_gather(dco, later, &waiting, all);
	}
	VEC_RELEASE(waiting);
	return status;
}

static int apply(struct dco *dco, const struct dco_options *options, struct later *later)
{
	struct declarations all = { .by_target.arena = &dco->scratch };
	struct behind *behind = NULL;

	if (later_find(dco, options, later) < 0 ||
	    (options->sources && !(behind = sources_find(dco))) ||
	    gather(dco, later, behind, &all) < 0 ||
	    settle_verdicts(dco, &all, &dco->outcome->verdicts) < 0)
		return -1;
	if (!behind)
		return 0;
	/* What has not landed can speak for its neighbours, but not for the audited commits. */
	declarations_add_verdicts(&all, sources_verdicts(behind));
	if (settle_verdicts(dco, &all, sources_verdicts(behind)) < 0)
		return -1;
	return sources_report(dco, behind, &all);
}

int dco_apply(struct outcome *outcome, struct repo *repo, const struct dco_options *options,
	      unsigned jobs, struct error *err)
{
	struct dco dco = { .outcome = outcome, .repo = repo, .jobs = jobs ? jobs : 1, .err = err };
	struct later later = { 0 };
	int status = apply(&dco, options, &later);

	VEC_RELEASE(later.tips);
	arena_release(&dco.scratch);
	return status;
}
