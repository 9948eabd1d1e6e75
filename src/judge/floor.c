/* A second judging, by the policy that holds where a change has supplied its own. */
#include "steps.h"

static bool has_failure_like(const struct outcome *outcome, const struct finding *list,
			     const struct finding *finding)
{
	for (; list; list = list->next)
		if (outcome_fails_on(outcome, list) && list->rule == finding->rule &&
		    list->line == finding->line && !strcmp(list->code, finding->code))
			return true;
	return false;
}

static void add_failures(const struct outcome *outcome, struct finding **list, struct finding *more)
{
	for (struct finding *next; more; more = next) {
		next = more->next;
		more->next = NULL;
		if (outcome_fails_on(outcome, more) && !has_failure_like(outcome, *list, more))
			findings_append(list, more);
	}
}

void floor_add_failures(struct outcome *outcome, const struct outcome *floor)
{
	/* The same selection gives the same commits in the same order. */
	for (size_t i = 0; i < floor->verdicts.n; i++) {
		struct verdict *verdict = outcome->verdicts.at[i];
		struct detail *detail = floor->verdicts.at[i]->detail;
		struct finding *found = verdict_findings(floor->verdicts.at[i]);

		if (!found)
			continue;
		if (!verdict->detail) {
			*detail = (struct detail){ .title = detail->title };
			verdict->detail = detail;
		}
		add_failures(outcome, &verdict->detail->findings, found);
	}
	add_failures(outcome, &outcome->findings, floor->findings);
}
