#include "commitgate/base/date.h"
#include "commitgate/outcome/outcome.h"

struct counter {
	struct arena *arena;
	struct map groups[GROUPING_COUNT];
	struct tally *month; /* Neighbouring commits mostly share a day. */
	int64_t day;
};

static struct tally *tally_of(struct counter *counter, enum grouping grouping, struct span key)
{
	struct map_entry *entry = map_put(&counter->groups[grouping], key);

	if (!entry->value) {
		struct tally *tally = entry->value = ARENA_NEW(counter->arena, struct tally);

		tally->name = entry->key.p;
	}
	return entry->value;
}

/* One address is one author, under the name on the newest commit. */
static struct tally *author_tally(struct counter *counter, struct person *person)
{
	struct identity who = person->mapped;

	if (person->tally)
		return person->tally;
	person->tally = tally_of(counter, BY_AUTHOR,
				 utf8_fold(counter->arena, who.email.n ? who.email : who.name));
	if (!person->tally->email) {
		person->tally->name = arena_copy(counter->arena, who.name).p;
		person->tally->email = arena_copy(counter->arena, who.email).p;
	}
	return person->tally;
}

static struct tally *month_tally(struct counter *counter, int64_t time)
{
	char date[DATE_SIZE];

	if (!counter->month || time / DAY != counter->day) {
		date_format(time, date);
		counter->month =
			tally_of(counter, BY_MONTH, (struct span){ date, SPAN("2000-01").n });
		counter->day = time / DAY;
	}
	return counter->month;
}

/* What the commit's status would be if the rule of `first` were the only one. */
static enum status status_under(const struct outcome *outcome, const struct finding *first)
{
	enum status status = STATUS_PASSED;

	for (const struct finding *finding = first; finding; finding = finding->next) {
		if (strcmp(finding->name, first->name) != 0)
			continue;
		if (outcome_fails_on(outcome, finding))
			return STATUS_FAILED;
		status = finding_is_excused(finding) ? STATUS_WAIVED : status;
	}
	return status;
}

/* A commit counts once toward a rule, however many of that rule's findings it has. */
static void count_rules(struct counter *counter, const struct outcome *outcome,
			const struct finding *findings)
{
	for (const struct finding *finding = findings; finding; finding = finding->next) {
		const struct finding *first = findings;
		struct tally *tally;

		if (finding_state(finding) == FINDING_REMEDIATED)
			continue;
		tally = tally_of(counter, BY_RULE, span_of(finding->name));
		tally_add_finding(tally, finding);
		if (findings == outcome->findings)
			continue;
		while (finding_state(first) == FINDING_REMEDIATED ||
		       strcmp(first->name, finding->name) != 0)
			first = first->next;
		if (first == finding) {
			tally->commits++;
			tally->by_status[status_under(outcome, first)]++;
		}
	}
}

static int compare_names(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;
	int order = strcmp(a->name, b->name);

	return order || !a->email ? order : strcmp(a->email, b->email);
}

static int compare_worst_first(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;

	if (a->errors != b->errors)
		return a->errors > b->errors ? -1 : 1;
	if (a->commits != b->commits)
		return a->commits > b->commits ? -1 : 1;
	return compare_names(a, b);
}

void totals_count(struct outcome *outcome)
{
	struct counter counter = { .arena = outcome->arena };
	struct tally *kinds[KIND_COUNT] = { 0 };

	for (int i = 0; i < GROUPING_COUNT; i++)
		counter.groups[i].arena = outcome->arena;
	VEC_EACH(entry, outcome->verdicts) {
		const struct verdict *verdict = *entry;
		struct span tags = span_of(verdict->tags), tag;

		if (!kinds[verdict->kind])
			kinds[verdict->kind] = tally_of(&counter, BY_KIND,
							span_of(commit_kind_names[verdict->kind]));
		tally_add_verdict(kinds[verdict->kind], verdict);
		tally_add_verdict(author_tally(&counter, verdict->author), verdict);
		tally_add_verdict(month_tally(&counter, verdict->time), verdict);
		if (!tags.n)
			tags = SPAN("(none)");
		while (span_next_line(&tags, &tag))
			tally_add_verdict(tally_of(&counter, BY_TAG, tag), verdict);
		count_rules(&counter, outcome, verdict_findings(verdict));
	}
	count_rules(&counter, outcome, outcome->findings);

	for (int i = 0; i < GROUPING_COUNT; i++) {
		struct tallies *totals = &outcome->totals[i];

		totals->at = ARENA_ARRAY(outcome->arena, struct tally, counter.groups[i].n);
		VEC_EACH(group, counter.groups[i])
			totals->at[totals->n++] = *(const struct tally *)group->value;
		VEC_SORT(*totals, i == BY_MONTH ? compare_names : compare_worst_first);
	}
}

/* A base that the range ends on is an ancestor. For a plain A..B, no other base is. */
int totals_find_ancestry(struct outcome *outcome, struct repo *repo, struct error *err)
{
	const struct range *range = &outcome->selection->range;
	bool is_plain = range->exclude.n == 1 && !range->first_parent;
	int reached = 1;

	for (size_t i = 0; reached > 0 && i < range->exclude.n; i++)
		if (!oid_list_has(&outcome->walk.boundary, &range->exclude.at[i]))
			reached = is_plain ? 0
					   : range_reaches(repo, &range->include,
							   &range->exclude.at[i], err);
	if (range->exclude.n)
		outcome->ancestry = reached ? BASE_IS_ANCESTOR : BASE_IS_NOT_ANCESTOR;
	return reached < 0 ? -1 : 0;
}
