#include "commitgate/outcome/totals.h"
#include "formats.h"
#include "people.h"

enum {
	MOST_TOTALS = 10
};

static void put_cell(struct writer *writer, const char *text)
{
	put(writer, " ");
	put_text(writer, text);
	put(writer, " |");
}

/* Inside <code>, forges make no links or mentions of the text. */
static void put_code(struct writer *writer, struct span text)
{
	put(writer, "<code>");
	put_span(writer, text);
	put(writer, "</code>");
}

static void put_command(struct writer *writer, const char *command)
{
	writer->escape = ESCAPE_TEXT;
	put(writer, "\n    ");
	put_text(writer, command);
	put(writer, "\n");
	writer->escape = ESCAPE_MARKDOWN;
}

static void put_commit_cells(struct writer *writer, const struct verdict *verdict,
			     const struct person *author)
{
	const char *url = writer->outcome->repository.commit_url;
	const char *subject = say_subject(writer, verdict, NULL);

	if (url && !oid_is_zero(&verdict->id))
		put_format(writer, "| [`%s`](%s%s) ", subject, url, oid_hex(&verdict->id).text);
	else
		put_format(writer, "| `%s` ", subject);
	put_code(writer, verdict->detail->title);
	put(writer, " | ");
	put_span(writer, author->mapped.name);
	put(writer, " |");
}

static void put_table_head(struct writer *writer, const char *last_column)
{
	put_format(writer,
		   "\n| Where | Author | Severity | Rule | Finding | %s "
		   "|\n|---|---|---|---|---|---|\n",
		   last_column);
}

static void put_row(struct writer *writer, const struct verdict *verdict,
		    const struct finding *finding)
{
	if (verdict)
		put_commit_cells(writer, verdict, person_at_fault(verdict, finding));
	else
		put_format(writer, "| %s | |", say_subject(writer, NULL, finding));
	put_cell(writer, say_state(finding));
	put_cell(writer, say_rule(writer, finding));
	put_cell(writer, finding->line ? arena_format(&writer->scratch, "line %u: %s",
						      finding->line, finding->message)
				       : finding->message);
	put_cell(writer, finding->excuse ? say_excuse(writer, finding) : finding->fix);
	put(writer, "\n");
	writer_pause(writer);
}

static void put_person_heading(struct writer *writer, const struct tally *person)
{
	put(writer, "\n### ");
	put_text(writer, person->name);
	if (person->email[0]) {
		put(writer, " ");
		put_code(writer, redacted_email(writer, span_of(person->email)));
	}
	put_format(writer, ": %s\n", say_open(writer, person));
}

static void put_person(struct writer *writer, const struct person_findings *person)
{
	const char *command = say_command(writer, person);

	if (writer->outcome->repository.path) {
		put(writer, "\nIn ");
		put_code(writer, span_of(writer->outcome->repository.path));
		put(writer, ":\n");
	}
	if (command) {
		put_format(writer, "\nTo settle %s, run this in a clone and propose the commit:\n",
			   person->remediable == person->findings.n
				   ? "everything below"
				   : "the missing sign-offs below");
		put_command(writer, command);
	}
	put_table_head(writer, "Fix");
	VEC_EACH(open, person->findings)
		put_row(writer, open->verdict, open->finding);
}

/* In one of several repositories, each person's findings are kept apart, for put_joined_people().
 */
static void put_people(struct writer *writer)
{
	struct people people = { 0 };

	people_gather(&people, writer->outcome);
	VEC_EACH(person, people) {
		if (!writer->keep)
			put_person_heading(writer, &(*person)->tally);
		put_person(writer, *person);
		if (writer->keep)
			writer_cut(writer, PIECE_PERSON, &(*person)->tally);
	}
	people_release(&people);
}

/* One person's findings in all the repositories. */
struct joined_person {
	struct tally tally;
	VEC(const struct piece *) pieces;
};

static int compare_joined(const void *left, const void *right)
{
	const struct map_entry *a = left, *b = right;

	return people_compare(&((const struct joined_person *)a->value)->tally,
			      &((const struct joined_person *)b->value)->tally);
}

static void put_joined_people(struct writer *writer)
{
	struct arena arena = { 0 };
	struct map people = { .arena = &arena };

	for (struct piece_cursor at = { 0 }; piece_next(&at, writer, PIECE_PERSON);) {
		const struct tally *who = at.piece->about;
		struct map_entry *entry = map_put(
			&people, person_key(&arena, (struct identity){ span_of(who->name),
								       span_of(who->email) }));
		struct joined_person *person = entry->value;

		if (!person) {
			entry->value = person = ARENA_NEW(&arena, struct joined_person);
			person->tally = (struct tally){ .name = who->name, .email = who->email };
		}
		tally_add(&person->tally, who);
		VEC_PUSH(person->pieces, at.piece);
	}
	VEC_SORT(people, compare_joined);
	VEC_EACH(entry, people) {
		struct joined_person *person = entry->value;

		put_person_heading(writer, &person->tally);
		VEC_EACH(piece, person->pieces)
			put_piece(writer, *piece);
		VEC_RELEASE(person->pieces);
	}
	arena_release(&arena);
}

/* In an audit, what is open on a commit is listed under its person instead. */
static void put_findings(struct writer *writer, bool excused)
{
	bool is_audit = writer->outcome->selection->context == CONTEXT_AUDIT;
	size_t rows = 0;

	for (struct cursor at = { 0 }; cursor_next(&at, writer->outcome);) {
		if ((at.finding->excuse != NULL) != excused || (is_audit && at.verdict && !excused))
			continue;
		if (!rows++) {
			put(writer, excused ? "\n### Excused or settled\n" : "");
			put_table_head(writer, excused ? "Why" : "Fix");
		}
		put_row(writer, at.verdict, at.finding);
	}
}

static void put_clean_commits(struct writer *writer)
{
	size_t rows = 0;

	VEC_EACH(entry, writer->outcome->verdicts) {
		const struct verdict *verdict = *entry;

		if (!is_listed(writer, verdict) || verdict_findings(verdict))
			continue;
		if (!rows++)
			put(writer, "\n### Commits without findings\n\n"
				    "| Commit | Author | Status | Why |\n|---|---|---|---|\n");
		put_commit_cells(writer, verdict, verdict->author);
		put_cell(writer, status_names[verdict->status]);
		put_cell(writer, say_why_clean(writer, verdict));
		put(writer, "\n");
		writer_pause(writer);
	}
}

static void put_counts(struct writer *writer, const struct tally *row)
{
	put_format(writer, " %zu | %zu | %zu | %zu | %zu |\n", row->commits,
		   row->by_status[STATUS_FAILED], row->errors, row->warnings, row->excused);
	writer_pause(writer);
}

static void put_totals(struct writer *writer, enum grouping grouping)
{
	const struct tallies *totals = &writer->outcome->totals[grouping];
	struct tallies shown = totals_shown(writer, grouping, MOST_TOTALS);

	if (!shown.n)
		return;
	put_format(writer,
		   "\n| By %s (%zu of %zu) | Commits | Failed | Errors | Warnings | Excused "
		   "|\n|---|--:|--:|--:|--:|--:|\n",
		   grouping_names[grouping], shown.n, totals->n);
	VEC_EACH(row, shown) {
		put(writer, "|");
		put_cell(writer, say_row(writer, row));
		put_counts(writer, row);
	}
}

static void put_repositories(struct writer *writer)
{
	put(writer,
	    "\n| Repository | Range | Result | Commits | Failed | Errors | Warnings | Excused "
	    "|\n|---|---|---|--:|--:|--:|--:|--:|\n");
	VEC_EACH(part, *writer->outcome->parts) {
		put(writer, "|");
		put_cell(writer, (*part)->repository.path);
		put_cell(writer, (*part)->range);
		put_cell(writer, result_names[(*part)->result]);
		put_counts(writer, &(*part)->summary);
	}
}

static void put_summary(struct writer *writer)
{
	put(writer, "\n\n**");
	put_text(writer, say_summary(writer));
	put(writer, "**\n\n");
	for (const struct fact *fact = say_facts(writer); fact->label; fact++) {
		put_format(writer, "- %s: ", fact->label);
		put_text(writer, fact->text);
		put(writer, "\n");
	}
	VEC_EACH(advice, writer->outcome->advice) {
		put(writer, "\n");
		put_text(writer, advice->text);
		put(writer, "\n");
		if (advice->command)
			put_command(writer, advice->command);
	}
	writer_pause(writer);
}

void markdown_write_part(struct writer *writer)
{
	put_people(writer);
	put(writer, "\n## ");
	put_code(writer, span_of(writer->outcome->repository.path));
	put_format(writer, ": %s", result_names[writer->outcome->result]);
	put_summary(writer);
	put_findings(writer, false);
	put_findings(writer, true);
	put_clean_commits(writer);
}

void markdown_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	put_format(writer, "## commitgate: %s", result_names[outcome->result]);
	put_summary(writer);
	put_findings(writer, false);
	if (outcome->parts) {
		put_repositories(writer);
		put_joined_people(writer);
		put_pieces(writer, "");
	} else if (outcome->selection->context == CONTEXT_AUDIT) {
		put_people(writer);
	}
	put_findings(writer, true);
	put_clean_commits(writer);
	put(writer, outcome->totals[BY_KIND].n ? "\n## Totals\n" : "");
	for (enum grouping grouping = 0; grouping < GROUPING_COUNT; grouping++)
		put_totals(writer, grouping);
	writer_end_limit(writer,
			 "\nThe rest is left out, to stay within the size limit. The log has "
			 "every finding.\n");
}
