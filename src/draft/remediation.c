#include "commitgate/commit/trailers.h"
#include "commitgate/draft/draft.h"
#include "commitgate/rules/rules.h"

static bool is_settled_by(const struct finding *finding, const struct signer *offers)
{
	/* A co-author's commit is not their own, and an unmatched squash is signed. */
	if (finding_state(finding) == FINDING_REMEDIATED || finding->repair != REPAIR_SIGN_OFF)
		return false;
	for (const struct signer *wanted = finding->signers; wanted; wanted = wanted->next)
		for (const struct signer *offer = offers; offer; offer = offer->next)
			if (!strcmp(wanted->person, offer->person))
				return true;
	return false;
}

/* Asks the rule itself who a remediation by `me` would speak for, so that the two cannot differ. */
static int find_offers(const struct outcome *outcome, struct identity me,
		       const struct signer **offers, struct error *err)
{
	struct criteria criteria = { .policy = &outcome->inputs->policy,
				     .mailmap = &outcome->inputs->mailmap,
				     .only = policy_signoff(&outcome->inputs->policy) };
	struct judge judge = { .criteria = &criteria, .queries = &no_repository };
	struct commit trial = { .author = me, .committer = me, .parent_count = 1 };
	struct judgement judgement;
	int status;

	if (!signoff_takes_remediation(criteria.only->options)) {
		error_set(err, "usage", "this policy does not accept remediation commits");
		return error_hint(err, "Set 'remediation: individual' on its signoff rule, or sign "
				       "off the commits themselves.");
	}
	commit_set_message(
		&trial, outcome->arena,
		span_of(remediation_format(outcome->arena, me, oid_hex(&(struct oid){ 0 }).text)));
	status = judge_commit(&judge, &trial, NULL, &judgement, err);
	*offers = judgement.offers;
	judge_finish(&judge, outcome->arena);
	return status;
}

int draft_remediation(const struct outcome *outcome, struct identity me, struct span *message,
		      struct error *err)
{
	const char *name = identity_format(outcome->arena, me);
	const struct signer *offers;
	struct buf out = { 0 };

	if (find_offers(outcome, me, &offers, err) < 0)
		return -1;
	for (size_t i = outcome->verdicts.n; i-- > 0;) {
		const struct verdict *verdict = outcome->verdicts.at[i];
		const struct finding *finding = verdict_findings(verdict);

		while (finding && !is_settled_by(finding, offers))
			finding = finding->next;
		if (finding && !out.n)
			buf_format(&out, "DCO Remediation Commit for %s\n\n", name);
		if (finding)
			buf_format(
				&out, "%s\n",
				remediation_format(outcome->arena, me, oid_hex(&verdict->id).text));
	}
	if (out.n)
		buf_format(&out, "\nSigned-off-by: %s\n", name);
	*message = buf_finish(&out, outcome->arena);
	return 0;
}
