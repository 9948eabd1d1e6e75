/* audit --author: one person's share of an outcome. */
#include "commitgate/outcome/totals.h"

struct narrowing {
	struct arena arena;
	struct identity wanted; /* Folded. A lone word may be a name or an address, and is both. */
	struct map keys;	/* Of the people who answer to it, by person_key(). */
};

static bool answers_to(struct narrowing *narrowing, struct identity who)
{
	struct identity folded = identity_fold(&narrowing->arena, who);

	return span_equal(folded.email, narrowing->wanted.email) ||
	       (narrowing->wanted.name.p && span_equal(folded.name, narrowing->wanted.name));
}

/* A name stands for every commit from the same address, as in the totals. */
static void consider(struct narrowing *narrowing, struct map *seen, const struct person *person)
{
	uintptr_t address = (uintptr_t)person;

	if (map_first_sight(seen, (struct span){ (const char *)&address, sizeof(address) }) &&
	    (answers_to(narrowing, person->written) || answers_to(narrowing, person->mapped)))
		map_put(&narrowing->keys, person_key(&narrowing->arena, person->mapped));
}

static bool is_wanted(const struct narrowing *narrowing, const struct person *person,
		      struct arena *scratch)
{
	return map_find(&narrowing->keys, person_key(scratch, person->mapped)) != NULL;
}

/* Drops other people's findings, and says whether anything of the person's is left. */
static bool narrow_verdict(const struct narrowing *narrowing, struct verdict *verdict,
			   struct arena *scratch)
{
	struct finding *none = NULL, **link = verdict->detail ? &verdict->detail->findings : &none;

	while (*link) {
		if (is_wanted(narrowing, person_at_fault(verdict, *link), scratch))
			link = &(*link)->next;
		else
			*link = (*link)->next;
	}
	return verdict_findings(verdict) || is_wanted(narrowing, verdict->author, scratch);
}

void outcome_narrow(struct outcome *outcome, const char *author)
{
	struct narrowing narrowing = { .keys.arena = &narrowing.arena };
	struct map seen = { .arena = &narrowing.arena };
	struct arena scratch = { 0 };
	struct identity typed;
	size_t kept = 0;

	if (identity_parse(span_of(author), &typed).p)
		narrowing.wanted.email = utf8_fold(&narrowing.arena, typed.email);
	else
		narrowing.wanted.email = narrowing.wanted.name =
			utf8_fold(&narrowing.arena, span_of(author));
	VEC_EACH(verdict, outcome->verdicts) {
		consider(&narrowing, &seen, (*verdict)->author);
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			consider(&narrowing, &seen, person_at_fault(*verdict, finding));
	}
	VEC_EACH(verdict, outcome->verdicts) {
		if (narrow_verdict(&narrowing, *verdict, &scratch))
			outcome->verdicts.at[kept++] = *verdict;
		arena_reset(&scratch);
	}
	outcome->verdicts.n = kept;
	outcome->findings = NULL;
	arena_release(&scratch);
	arena_release(&narrowing.arena);
}
