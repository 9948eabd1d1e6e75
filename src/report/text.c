#include "formats.h"

#define BOLD "\x1b[1m"
#define RED "\x1b[1;31m"
#define GREEN "\x1b[1;32m"
#define YELLOW "\x1b[1;33m"
#define BLUE "\x1b[1;34m"
#define CYAN "\x1b[1;36m"
#define PLAIN "\x1b[0m"

enum {
	MOST_TOTALS = 12
};

static void paint(struct writer *writer, const char *color)
{
	if (writer->options->color)
		put(writer, color);
}

static void put_painted(struct writer *writer, const char *color, const char *text)
{
	paint(writer, color);
	put(writer, text);
	paint(writer, PLAIN);
}

static void put_labelled(struct writer *writer, const char *color, const char *label,
			 const char *text)
{
	put_painted(writer, color, label);
	put(writer, " ");
	put_text(writer, text);
	put(writer, "\n");
}

static const char *color_of(const struct finding *finding)
{
	return finding->severity == SEVERITY_ERROR ? RED : YELLOW;
}

/* Writes the text and returns how many columns it took. */
static size_t put_measured(struct writer *writer, struct span text)
{
	size_t start = writer->out.n;

	put_span(writer, text);
	return utf8_width(span_skip(buf_span(&writer->out), start));
}

static void put_excerpt(struct writer *writer, const struct finding *finding)
{
	struct excerpt line = excerpt_of(writer, finding);
	size_t indent, width;

	paint(writer, BLUE);
	put_format(writer, "%7u | ", finding->line);
	paint(writer, PLAIN);
	indent = put_measured(writer, line.before);
	width = put_measured(writer, line.marked);
	put_span(writer, line.after);
	put(writer, "\n");
	put_painted(writer, BLUE, "        | ");
	buf_repeat(&writer->out, ' ', indent);
	paint(writer, color_of(finding));
	put(writer, "^");
	buf_repeat(&writer->out, '~', width ? width - 1 : 0);
	paint(writer, PLAIN);
	put(writer, "\n");
}

static void put_finding(struct writer *writer, const struct finding *finding, struct map *advised)
{
	bool open = finding_state(finding) == FINDING_OPEN;

	put(writer, "  ");
	put_painted(writer, open ? color_of(finding) : CYAN, say_state(finding));
	put(writer, ": ");
	put_text(writer, finding->message);
	put(writer, " [");
	put_text(writer, say_rule(writer, finding));
	put(writer, "]\n");
	if (!open) {
		put_labelled(writer, CYAN,
			     finding_state(finding) == FINDING_REMEDIATED ? "  by:" : "  reason:",
			     say_excuse(writer, finding));
		return;
	}
	if (finding->excerpt.n)
		put_excerpt(writer, finding);
	/* One piece of advice serves for a fault that is repeated. */
	if (map_first_sight(advised, span_of(finding->fix)))
		put_labelled(writer, GREEN, "  fix:", finding->fix);
}

static bool is_shown(const struct writer *writer, const struct finding *finding)
{
	return !writer->options->quiet || outcome_fails_on(writer->outcome, finding);
}

static void put_commit(struct writer *writer, const struct verdict *verdict, struct map *advised)
{
	put_painted(writer, YELLOW, say_subject(writer, verdict, NULL));
	put(writer, " ");
	paint(writer, BOLD);
	put_span(writer, verdict->detail->title.n ? verdict->detail->title : SPAN("(no title)"));
	paint(writer, PLAIN);
	if (writer->outcome->selection->context == CONTEXT_AUDIT) {
		put(writer, " (");
		put_span(writer, verdict->author->mapped.name);
		put(writer, ")");
	}
	put(writer, "\n");
	if (!verdict->detail->findings && verdict->reason)
		put_labelled(writer, CYAN, "  exempt:", verdict->reason);
	else if (verdict->status == STATUS_PASSED && writer->options->all &&
		 say_why_clean(writer, verdict)[0])
		put_labelled(writer, GREEN, "  passed:", say_why_clean(writer, verdict));
	else if (!verdict->detail->findings)
		put_painted(writer, GREEN, "  passed\n");
	for (const struct finding *finding = verdict->detail->findings; finding;
	     finding = finding->next)
		if (is_shown(writer, finding))
			put_finding(writer, finding, advised);
	if (say_sources(writer, verdict))
		put_labelled(writer, CYAN, "  note:", say_sources(writer, verdict));
	put(writer, "\n");
}

static void put_findings(struct writer *writer)
{
	struct arena arena = { 0 };
	struct map advised = { .arena = &arena };

	VEC_EACH(verdict, writer->outcome->verdicts) {
		if (is_listed(writer, *verdict) &&
		    (!writer->options->quiet || (*verdict)->status == STATUS_FAILED)) {
			put_commit(writer, *verdict, &advised);
			writer_pause(writer);
		}
	}
	for (const struct finding *finding = writer->outcome->findings; finding;
	     finding = finding->next) {
		if (!is_shown(writer, finding))
			continue;
		put_painted(writer, YELLOW, say_subject(writer, NULL, finding));
		put(writer, "\n");
		put_finding(writer, finding, &advised);
		put(writer, "\n");
		writer_pause(writer);
	}
	arena_release(&arena);
}

static void put_table_head(struct writer *writer, const char *grouping)
{
	paint(writer, BOLD);
	put_format(writer, "%8s %8s %8s %8s %8s  by %s", "commits", "failed", "errors", "warnings",
		   "excused", grouping);
	paint(writer, PLAIN);
}

static void put_table_row(struct writer *writer, const struct tally *row, const char *name)
{
	put_format(writer, "%8zu %8zu %8zu %8zu %8zu  ", row->commits,
		   row->by_status[STATUS_FAILED], row->errors, row->warnings, row->excused);
	put_text(writer, name);
	put(writer, "\n");
	writer_pause(writer);
}

static void put_totals(struct writer *writer, enum grouping grouping)
{
	struct tallies shown = totals_shown(writer, grouping, MOST_TOTALS);
	size_t count = writer->outcome->totals[grouping].n;

	if (!shown.n)
		return;
	put_table_head(writer, grouping_names[grouping]);
	if (shown.n < count)
		put_format(writer, " (%zu of %zu; --all lists the rest)", shown.n, count);
	put(writer, "\n");
	VEC_EACH(row, shown)
		put_table_row(writer, row, say_row(writer, row));
	put(writer, "\n");
}

static void put_repositories(struct writer *writer)
{
	put_table_head(writer, "repository");
	put(writer, "\n");
	VEC_EACH(part, *writer->outcome->parts)
		put_table_row(writer, &(*part)->summary,
			      arena_format(&writer->scratch, "%s: %s", (*part)->repository.path,
					   result_names[(*part)->result]));
	put(writer, "\n");
}

static void put_facts(struct writer *writer)
{
	bool is_audit = writer->outcome->selection->context == CONTEXT_AUDIT;

	for (const struct fact *fact = say_facts(writer); fact->label; fact++)
		if (is_audit || !fact->is_obvious)
			put_labelled(writer, BOLD,
				     arena_format(&writer->scratch, "%s:", fact->label),
				     fact->text);
}

static void put_advice(struct writer *writer)
{
	VEC_EACH(advice, writer->outcome->advice) {
		put_labelled(writer, GREEN, "help:", advice->text);
		if (advice->command)
			put_labelled(writer, PLAIN, "     ", advice->command);
	}
	if (writer->outcome->advice.n)
		put(writer, "\n");
}

static void put_result(struct writer *writer)
{
	static const char *const labels[] = { "PASS:", "FAIL:", "ERROR:" };
	enum result result = writer->outcome->result;

	put_labelled(writer, result == RESULT_PASS ? GREEN : RED, labels[result],
		     say_summary(writer));
}

/* Only the whole audit's last line starts with PASS or FAIL. */
void text_write_part(struct writer *writer)
{
	if (writer->options->quiet && writer->outcome->result == RESULT_PASS)
		return;
	put_facts(writer);
	put_labelled(writer, BOLD, "summary:", say_summary(writer));
	put(writer, "\n");
	put_findings(writer);
	put_advice(writer);
}

void text_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	const struct report_options *options = writer->options;
	bool passed = outcome->result == RESULT_PASS,
	     has_header = outcome->selection->context == CONTEXT_AUDIT && !options->quiet;

	if (outcome->result == RESULT_ERROR && !outcome->parts) {
		if (!options->error_said)
			put_result(writer);
		return;
	}
	changes_write_text(writer);
	if (passed &&
	    (options->quiet || (options->terse && !options->all && !outcome->summary.warnings)))
		return;
	if (has_header && say_facts(writer)->label) {
		put_facts(writer);
		put(writer, "\n");
	}
	put_findings(writer);
	put_pieces(writer, "");
	for (enum grouping grouping = 0; has_header && grouping < GROUPING_COUNT; grouping++)
		put_totals(writer, grouping);
	if (has_header && outcome->parts)
		put_repositories(writer);
	put_advice(writer);
	if (!has_header)
		put_facts(writer);
	put_result(writer);
}
