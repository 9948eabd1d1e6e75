/* Whose each finding is, and one person's share of an outcome. */
#include "commitgate/outcome/totals.h"
#include "commitgate/rules/signers.h"

struct person person_to_ask(const struct verdict *verdict, const struct finding *finding,
			    struct arena *arena)
{
	const struct person *author = person_at_fault(verdict, finding);
	const struct signers *signers = finding->signers;

	if (!signers || !signers->makers.author.email.n ||
	    span_equal(signers->makers.author.email, author->written.email))
		return *author;
	return (struct person){ .written = signers->makers.author,
				.mapped = mailmap_resolve(signers->mailmap, arena,
							  signers->makers.author) };
}

struct narrowing {
	const struct mailmap *mailmap;
	struct span typed;
	struct map keys; /* Of the people who answer to it, by person_key(). */
	struct arena scratch;
};

/* A name stands for every commit from the same address, as in the totals. */
static void consider(struct narrowing *narrowing, struct person person)
{
	if (identity_answers_to(narrowing->mailmap, &narrowing->scratch, person.written,
				narrowing->typed))
		map_put(&narrowing->keys, person_key(&narrowing->scratch, person.mapped));
}

static bool is_wanted(struct narrowing *narrowing, struct person person)
{
	return map_find(&narrowing->keys, person_key(&narrowing->scratch, person.mapped)) != NULL;
}

/* Drops other people's findings, and says whether anything of the person's is left. */
static bool narrow_verdict(struct narrowing *narrowing, struct verdict *verdict)
{
	struct finding *none = NULL, **link = verdict->detail ? &verdict->detail->findings : &none;

	while (*link) {
		if (is_wanted(narrowing, person_to_ask(verdict, *link, &narrowing->scratch)))
			link = &(*link)->next;
		else
			*link = (*link)->next;
	}
	return verdict_findings(verdict) || is_wanted(narrowing, *verdict->author);
}

void outcome_narrow(struct outcome *outcome, const char *author)
{
	struct narrowing narrowing = { .mailmap = &outcome->inputs->mailmap,
				       .typed = span_of(author),
				       .keys.arena = outcome->arena };
	size_t kept = 0;

	VEC_EACH(verdict, outcome->verdicts) {
		consider(&narrowing, *(*verdict)->author);
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			consider(&narrowing, person_to_ask(*verdict, finding, &narrowing.scratch));
		arena_reset(&narrowing.scratch);
	}
	VEC_EACH(verdict, outcome->verdicts) {
		if (narrow_verdict(&narrowing, *verdict))
			outcome->verdicts.at[kept++] = *verdict;
		arena_reset(&narrowing.scratch);
	}
	outcome->verdicts.n = kept;
	outcome->findings = NULL;
	arena_release(&narrowing.scratch);
}
