/* The message of a commit that signs off earlier ones, in the DCO app's words. */
#include "commitgate/dco/dco.h"
#include "commitgate/draft/draft.h"
#include "commitgate/rules/signers.h"

/* A doubt about an address needs no new sign-off, unless warnings fail the run. */
static bool is_wanted(const struct outcome *outcome, const struct finding *finding)
{
	return finding_takes_remediation(finding) && finding_state(finding) != FINDING_REMEDIATED &&
	       (finding->repair != REPAIR_MAILMAP || outcome->strict);
}

struct span draft_remediation(const struct outcome *outcome, struct identity person)
{
	const char *name = identity_format(outcome->arena, person);
	struct map listed = { .arena = outcome->arena };
	struct span key = NO_SPAN;
	struct buf out = { 0 };

	for (size_t i = outcome->verdicts.n; i-- > 0;) {
		const struct verdict *verdict = outcome->verdicts.at[i];

		for (const struct finding *finding = verdict_findings(verdict); finding;
		     finding = finding->next) {
			const struct oid *id =
				finding->source ? &finding->source->id : &verdict->id;

			if (!is_wanted(outcome, finding) || !dco_can_remediate(finding, person) ||
			    !map_first_sight(&listed, oid_bytes(id)))
				continue;
			if (!out.n)
				buf_format(&out, "DCO Remediation Commit for %s\n\n", name);
			buf_format(&out, "%s\n",
				   remediation_format(outcome->arena, person, oid_hex(id).text));
			key = signoff_key(&finding->signers->options->keys);
		}
	}
	if (out.n)
		buf_format(&out, "\n%.*s: %s\n", SPAN_ARG(key), name);
	return buf_finish(&out, outcome->arena);
}

/* Of two identities of one person, keeps the one whose address reaches them. */
static int consider(const struct outcome *outcome, struct identity candidate, struct span typed,
		    struct identity *person, struct error *err)
{
	const struct mailmap *mailmap = &outcome->inputs->mailmap;
	struct arena *arena = outcome->arena;

	if (!identity_answers_to(mailmap, arena, candidate, typed))
		return 0;
	candidate = mailmap_resolve(mailmap, arena, candidate);
	if (person->name.p && !identity_same_person(mailmap, arena, *person, candidate)) {
		error_set(err, "usage", "'%.*s' could be %s or %s", BRIEF(typed),
			  identity_format(arena, *person), identity_format(arena, candidate));
		return error_hint(err, "Give --author an address.");
	}
	if (!person->name.p ||
	    (identity_noreply_login(*person).p && !identity_noreply_login(candidate).p))
		*person = candidate;
	return 0;
}

int draft_find_signer(const struct outcome *outcome, struct span typed, struct identity *person,
		      struct error *err)
{
	if (identity_parse(typed, person).p && person->name.n && person->email.n)
		return 0;
	*person = (struct identity){ 0 };
	VEC_EACH(verdict, outcome->verdicts) {
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next) {
			const struct signers *signers = finding->signers;

			if (!is_wanted(outcome, finding))
				continue;
			if (consider(outcome, signers->makers.author, typed, person, err) < 0 ||
			    (signers_include_committer(signers) &&
			     consider(outcome, signers->makers.committer, typed, person, err) < 0))
				return -1;
		}
	}
	return 0;
}
