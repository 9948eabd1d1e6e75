#include "commitgate/dco/dco.h"

static struct span key_of(struct buf *key, const char *target, const char *rule, const char *person)
{
	key->n = 0;
	buf_format(key, "%s %s %s", target, rule, person);
	return buf_span(key);
}

void remediations_apply(const struct verdicts *verdicts, const struct verdicts *offering,
			struct arena *owner)
{
	struct arena arena = { 0 };
	struct map offers = { .arena = &arena };
	struct buf key = { 0 };

	VEC_EACH(verdict, *offering)
		for (const struct signer *offer = (*verdict)->detail ? (*verdict)->detail->offers
								     : NULL;
		     offer; offer = offer->next)
			map_put(&offers, key_of(&key, offer->target, offer->rule, offer->person))
				->value = *verdict;

	for (size_t i = 0; offers.n && i < verdicts->n; i++) {
		for (struct finding *finding = verdict_findings(verdicts->at[i]); finding;
		     finding = finding->next) {
			for (const struct signer *wanted = finding->signers; wanted;
			     wanted = wanted->next) {
				const struct verdict *by = map_get(
					&offers, key_of(&key, oid_hex(&verdicts->at[i]->id).text,
							finding->name, wanted->person));

				if (by)
					finding->excuse = excuse_new(
						owner, FINDING_REMEDIATED,
						arena_copy(owner, span_of(oid_hex(&by->id).text))
							.p);
			}
		}
	}
	buf_release(&key);
	arena_release(&arena);
}
