#include "formats.h"

enum {
	MOST_TOTALS = 10
};

static void put_cell(struct writer *writer, const char *text)
{
	put(writer, " ");
	put_text(writer, text);
	put(writer, " |");
}

static void put_row(struct writer *writer, const struct cursor *at)
{
	const struct finding *finding = at->finding;
	const char *subject = say_subject(writer, at->verdict, finding);
	bool open = finding_state(finding) == FINDING_OPEN;

	if (at->verdict && writer->outcome->repository.commit_url)
		put_format(writer, "| [`%s`](%s%s)", subject,
			   writer->outcome->repository.commit_url, oid_hex(&at->verdict->id).text);
	else
		put_format(writer, at->verdict ? "| `%s`" : "| %s", subject);
	if (at->verdict) {
		/* Inside <code>, forges make no links or mentions of the text. */
		put(writer, " <code>");
		put_span(writer, at->verdict->detail->title);
		put(writer, "</code>");
	}
	put_format(writer, " | %s |",
		   open ? severity_names[finding->severity]
			: finding_state_names[finding_state(finding)]);
	put_cell(writer, say_rule(writer, finding));
	put_cell(writer, finding->line ? arena_format(&writer->scratch, "line %u: %s",
						      finding->line, finding->message)
				       : finding->message);
	put_cell(writer, open ? finding->fix : finding_reason(finding));
	put(writer, "\n");
}

static void put_findings(struct writer *writer)
{
	size_t limit = writer->options->size_limit, rows = 0, left_out = 0;

	for (struct cursor at = { 0 }; cursor_next(&at, writer->outcome);) {
		size_t start = writer->out.n;

		if (!left_out) {
			put(writer, rows++ ? ""
					   : "\n| Where | Severity | Rule | Finding | Fix, or why "
					     "it is excused |\n|---|---|---|---|---|\n");
			put_row(writer, &at);
		}
		if (left_out || (limit && writer->flushed + writer->out.n > limit)) {
			writer->out.n = start;
			left_out++;
		}
		writer_pause(writer);
	}
	if (left_out)
		put_format(writer,
			   "\n%zu more finding%s left out, to stay within the size limit. The log "
			   "has them all.\n",
			   left_out, left_out == 1 ? " is" : "s are");
}

static void put_totals(struct writer *writer, enum grouping grouping)
{
	const struct tallies *totals = &writer->outcome->totals[grouping];
	size_t shown = totals->n < MOST_TOTALS ? totals->n : MOST_TOTALS,
	       first = grouping == BY_MONTH ? totals->n - shown : 0;

	if (!totals->n)
		return;
	put_format(writer,
		   "\n| By %s (%zu of %zu) | Commits | Failed | Errors | Warnings | Excused "
		   "|\n|---|--:|--:|--:|--:|--:|\n",
		   grouping_names[grouping], shown, totals->n);
	for (const struct tally *row = totals->at + first; row < totals->at + first + shown;
	     row++) {
		put(writer, "|");
		put_cell(writer, row->name);
		put_format(writer, " %zu | %zu | %zu | %zu | %zu |\n", row->commits,
			   row->by_status[STATUS_FAILED], row->errors, row->warnings, row->excused);
	}
}

void markdown_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	put_format(writer, "## commitgate: %s\n\n**", result_names[outcome->result]);
	put_text(writer, say_summary(writer));
	put(writer, "**\n\n");
	for (const struct fact *fact = say_facts(writer); fact->label; fact++) {
		put_format(writer, "- %s: ", fact->label);
		put_text(writer, fact->text);
		put(writer, "\n");
	}
	VEC_EACH(advice, outcome->advice) {
		put(writer, "\n");
		put_text(writer, advice->text);
		put(writer, "\n");
		if (advice->command) {
			writer->escape = ESCAPE_TEXT;
			put(writer, "\n    ");
			put_text(writer, advice->command);
			put(writer, "\n");
			writer->escape = ESCAPE_MARKDOWN;
		}
	}
	for (enum grouping grouping = 0; grouping < GROUPING_COUNT; grouping++)
		put_totals(writer, grouping);
	put_findings(writer);
}
