#include "commitgate/outcome/outcome.h"

const char *const status_names[] = { "passed", "failed", "exempt", "waived", NULL };
const char *const result_names[] = { "pass", "fail", "error", NULL };
const char *const grouping_names[] = { "rule", "author", "kind", "tag", "month", "override", NULL };

void outcome_release(struct outcome *outcome)
{
	walk_release(&outcome->walk);
	VEC_RELEASE(outcome->verdicts);
	VEC_RELEASE(outcome->advice);
	VEC_RELEASE(outcome->notes);
}

void outcome_fail(struct outcome *outcome, const struct error *err)
{
	outcome_release(outcome);
	*outcome = (struct outcome){ .arena = outcome->arena,
				     .selection = outcome->selection,
				     .inputs = outcome->inputs,
				     .strict = outcome->strict,
				     .repository = outcome->repository,
				     .result = RESULT_ERROR,
				     .error = *err };
}

void outcome_add_findings(struct outcome *outcome, struct finding *findings)
{
	findings_append(&outcome->findings, findings);
}

bool outcome_fails_on(const struct outcome *outcome, const struct finding *finding)
{
	return finding_state(finding) == FINDING_OPEN &&
	       (finding->severity == SEVERITY_ERROR || outcome->strict);
}

void tally_add_finding(struct tally *tally, const struct finding *finding)
{
	if (finding_is_excused(finding))
		tally->excused++;
	else if (finding->excuse)
		tally->remediated++;
	else if (finding->severity == SEVERITY_ERROR)
		tally->errors++;
	else
		tally->warnings++;
}

void tally_add_findings(struct tally *tally, const struct finding *findings)
{
	for (; findings; findings = findings->next)
		tally_add_finding(tally, findings);
}

void tally_add_verdict(struct tally *tally, const struct verdict *verdict)
{
	tally->commits++;
	tally->by_status[verdict->status]++;
	tally_add_findings(tally, verdict_findings(verdict));
}

static void settle_verdict(const struct outcome *outcome, struct verdict *verdict)
{
	if (!verdict_findings(verdict))
		return;
	verdict->status = STATUS_PASSED;
	verdict->reason = NULL;
	for (const struct finding *finding = verdict_findings(verdict); finding;
	     finding = finding->next) {
		if (outcome_fails_on(outcome, finding)) {
			verdict->status = STATUS_FAILED;
			verdict->reason = NULL;
			return;
		}
		if (finding_is_excused(finding) && !verdict->reason) {
			verdict->status = STATUS_WAIVED;
			verdict->reason = finding_reason(finding);
		}
	}
}

void outcome_settle(struct outcome *outcome)
{
	struct tally *summary = &outcome->summary;

	*summary = (struct tally){ 0 };
	for (size_t i = 0; i < outcome->verdicts.n; i++) {
		struct verdict *verdict = verdict_in_turn(&outcome->verdicts, i);

		settle_verdict(outcome, verdict);
		tally_add_verdict(summary, verdict);
	}
	tally_add_findings(summary, outcome->findings);
	outcome->result = summary->errors || (outcome->strict && summary->warnings) ? RESULT_FAIL
										    : RESULT_PASS;
}
