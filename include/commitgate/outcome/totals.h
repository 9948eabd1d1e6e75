/* Counts of commits and findings, whole and by group. */
#ifndef COMMITGATE_OUTCOME_TOTALS_H
#define COMMITGATE_OUTCOME_TOTALS_H

#include "commitgate/outcome/outcome.h"

/* The row of the totals by tag for titles that have none. */
#define NO_TAG "(none)"

/* Sets an audit's tables. */
void totals_count(struct outcome *outcome);
/* Finds out whether an audit's base is an ancestor of its tip. */
int totals_find_ancestry(struct outcome *outcome, struct repo *repo, struct error *err);

/* Tallies that are being added up. Start with totals_init(); the arena owns it all. */
struct totals {
	struct arena *arena;
	struct map groups[GROUPING_COUNT]; /* Authors are kept by name and address until the end. */
};

void totals_init(struct totals *totals, struct arena *arena);
/* Adds an audit's tables, and keeps nothing of it. The order of such calls changes nothing. */
void totals_add(struct totals *totals, const struct outcome *outcome);
/* Sets the outcome's tables, worst first. */
void totals_finish(struct totals *totals, struct outcome *outcome);

/* Whether no rule was applied to any commit: there are none, or all are exempt. */
static inline bool outcome_judged_nothing(const struct outcome *outcome)
{
	return outcome->summary.commits == outcome->summary.by_status[STATUS_EXEMPT];
}

/* Who has to act on a finding: a co-author whose sign-off is wanted, else person_at_fault(). */
struct person person_to_ask(const struct verdict *verdict, const struct finding *finding,
			    struct arena *arena);
/* Keeps only the commits and findings of a person: a name, an address, or "Name <address>". */
void outcome_narrow(struct outcome *outcome, const char *author);

void tally_add(struct tally *tally, const struct tally *more);
/* Equal for identities that count as one person: the address, or the name if there is none. */
struct span person_key(struct arena *arena, struct identity identity);

#endif
