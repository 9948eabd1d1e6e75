#include "commitgate/outcome/totals.h"

#include "commitgate/base/date.h"

/* Neighbouring commits mostly share a day. */
struct last_day {
	struct tally *month;
	int64_t day;
};

struct span person_key(struct arena *arena, struct identity identity)
{
	return utf8_fold(arena, identity.email.n ? identity.email : identity.name);
}

void tally_add(struct tally *tally, const struct tally *more)
{
	tally->commits += more->commits;
	for (int status = 0; status < STATUS_COUNT; status++)
		tally->by_status[status] += more->by_status[status];
	tally->errors += more->errors;
	tally->warnings += more->warnings;
	tally->excused += more->excused;
	tally->remediated += more->remediated;
}

void totals_init(struct totals *totals, struct arena *arena)
{
	*totals = (struct totals){ .arena = arena };
	for (int i = 0; i < GROUPING_COUNT; i++)
		totals->groups[i].arena = arena;
}

static struct tally *tally_in(struct map *group, struct span key)
{
	struct map_entry *entry = map_put(group, key);

	if (!entry->value) {
		struct tally *tally = entry->value = ARENA_NEW(group->arena, struct tally);

		tally->name = entry->key.p;
	}
	return entry->value;
}

static struct tally *tally_of(struct totals *totals, enum grouping grouping, struct span key)
{
	return tally_in(&totals->groups[grouping], key);
}

static struct identity identity_of(const struct tally *author)
{
	return (struct identity){ span_of(author->name), span_of(author->email) };
}

static struct tally *spelling_tally(struct totals *totals, struct identity who)
{
	struct buf key = { 0 };
	struct tally *tally;

	buf_format(&key, "%.*s\n%.*s", SPAN_ARG(who.name), SPAN_ARG(who.email));
	tally = tally_of(totals, BY_AUTHOR, buf_span(&key));
	buf_release(&key);
	if (!tally->email) {
		tally->name = arena_copy(totals->arena, who.name).p;
		tally->email = arena_copy(totals->arena, who.email).p;
	}
	return tally;
}

static struct tally *month_tally(struct totals *totals, struct last_day *last, int64_t time)
{
	char date[DATE_SIZE];

	if (!last->month || time / DAY != last->day) {
		date_format(time, date);
		last->month = tally_of(totals, BY_MONTH, (struct span){ date, SPAN("2000-01").n });
		last->day = time / DAY;
	}
	return last->month;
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
static void count_rules(struct totals *totals, const struct outcome *outcome,
			const struct finding *findings)
{
	for (const struct finding *finding = findings; finding; finding = finding->next) {
		const struct finding *first = findings;
		struct tally *tally;

		if (finding_state(finding) == FINDING_REMEDIATED)
			continue;
		tally = tally_of(totals, BY_RULE, span_of(finding->name));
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

static int compare_busiest_first(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;

	if (a->commits != b->commits)
		return a->commits > b->commits ? -1 : 1;
	return compare_names(a, b);
}

static int compare_worst_first(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;

	if (a->by_status[STATUS_FAILED] != b->by_status[STATUS_FAILED])
		return a->by_status[STATUS_FAILED] > b->by_status[STATUS_FAILED] ? -1 : 1;
	if (a->errors != b->errors)
		return a->errors > b->errors ? -1 : 1;
	return compare_busiest_first(a, b);
}

static struct tallies sorted(const struct map *group, int (*compare)(const void *, const void *))
{
	struct tallies rows = { .at = ARENA_ARRAY(group->arena, struct tally, group->n) };

	VEC_EACH(entry, *group)
		rows.at[rows.n++] = *(const struct tally *)entry->value;
	VEC_SORT(rows, compare);
	return rows;
}

static struct tally *person_in(struct map *people, const struct tally *author)
{
	return tally_in(people, person_key(people->arena, identity_of(author)));
}

/* One address is one author, under the name that most of their commits have. */
static struct tallies join_spellings(const struct map *spellings)
{
	struct tallies rows = sorted(spellings, compare_busiest_first);
	struct map people = { .arena = spellings->arena };

	VEC_EACH(spelling, rows) {
		struct tally *person = person_in(&people, spelling);

		if (!person->email) {
			person->name = spelling->name;
			person->email = spelling->email;
		}
		tally_add(person, spelling);
	}
	rows = sorted(&people, compare_worst_first);
	VEC_EACH(row, rows)
		person_in(&people, row)->row = (size_t)(row - rows.at);
	VEC_EACH(entry, *spellings) {
		struct tally *spelling = entry->value;

		spelling->row = person_in(&people, spelling)->row;
	}
	return rows;
}

void totals_finish(struct totals *totals, struct outcome *outcome)
{
	for (int i = 0; i < GROUPING_COUNT; i++) {
		if (i == BY_AUTHOR)
			outcome->totals[i] = join_spellings(&totals->groups[i]);
		else
			outcome->totals[i] =
				sorted(&totals->groups[i],
				       i == BY_MONTH ? compare_names : compare_worst_first);
	}
}

void totals_add(struct totals *totals, const struct outcome *outcome)
{
	for (enum grouping grouping = 0; grouping < GROUPING_COUNT; grouping++)
		VEC_EACH(row, outcome->totals[grouping])
			tally_add(grouping == BY_AUTHOR
					  ? spelling_tally(totals, identity_of(row))
					  : tally_of(totals, grouping, span_of(row->name)),
				  row);
}

void totals_count(struct outcome *outcome)
{
	struct tally *kinds[KIND_COUNT] = { 0 };
	struct last_day last = { 0 };
	struct totals totals;

	totals_init(&totals, outcome->arena);
	for (size_t i = 0; i < outcome->verdicts.n; i++) {
		const struct verdict *verdict = verdict_in_turn(&outcome->verdicts, i);
		struct span tags = span_of(verdict->tags), tag;

		if (!kinds[verdict->kind])
			kinds[verdict->kind] = tally_of(&totals, BY_KIND,
							span_of(commit_kind_names[verdict->kind]));
		if (!verdict->author->tally)
			verdict->author->tally = spelling_tally(&totals, verdict->author->mapped);
		tally_add_verdict(kinds[verdict->kind], verdict);
		tally_add_verdict(verdict->author->tally, verdict);
		tally_add_verdict(month_tally(&totals, &last, verdict->time), verdict);
		if (verdict->override)
			tally_add_verdict(
				tally_of(&totals, BY_OVERRIDE, span_of(verdict->override)),
				verdict);
		if (!tags.n)
			tags = SPAN(NO_TAG);
		while (span_next_line(&tags, &tag))
			tally_add_verdict(tally_of(&totals, BY_TAG, tag), verdict);
		count_rules(&totals, outcome, verdict_findings(verdict));
	}
	count_rules(&totals, outcome, outcome->findings);
	totals_finish(&totals, outcome);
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
