/*
 * One page with no outside resources. The findings table is drawn by page.js from the JSON report.
 */
#include "commitgate/base/embedded.h"
#include "formats.h"

enum {
	CHART_WIDTH = 900,
	CHART_HEIGHT = 160,
	CHART_LEFT = 44,
	CHART_TOP = 10,
	MOST_LABELS = 10,
	ROWS_SHOWN = 8
};

static void put_element(struct writer *writer, const char *open, const char *text,
			const char *close)
{
	put(writer, open);
	put_text(writer, text);
	put(writer, close);
}

static void put_verdict(struct writer *writer)
{
	static const char *const headings[] = { "Passed", "Failed", "Could not check" };
	const struct outcome *outcome = writer->outcome;

	put_format(writer, "<header class=\"%s\"><h1>%s</h1>", result_names[outcome->result],
		   headings[outcome->result]);
	put_element(writer, "<p>", say_summary(writer), "</p></header>\n<dl>\n");
	for (const struct fact *fact = say_facts(writer); fact->label; fact++) {
		put_element(writer, "<dt>", fact->label, "</dt>");
		put_element(writer, "<dd>", fact->text, "</dd>\n");
	}
	VEC_EACH(advice, outcome->advice) {
		put_element(writer, "<dt>next</dt><dd>", advice->text, "");
		if (advice->command)
			put_element(writer, " <code>", advice->command, "</code>");
		put(writer, "</dd>\n");
	}
	put(writer, "</dl>\n");
}

/* Tenths of a unit, so that no output depends on how the locale writes a fraction. */
static void put_bar(struct writer *writer, const struct tally *month, size_t x, size_t width)
{
	static const enum status stacked[] = { STATUS_PASSED, STATUS_WAIVED, STATUS_FAILED };
	size_t judged = month->commits - month->by_status[STATUS_EXEMPT], below = 0;

	put_format(writer, "<g><title>%s: %zu of %zu passed, %zu waived, %zu failed</title>",
		   month->name, month->by_status[STATUS_PASSED], judged,
		   month->by_status[STATUS_WAIVED], month->by_status[STATUS_FAILED]);
	for (size_t i = 0; judged && i < COUNT_OF(stacked); i++) {
		size_t height = month->by_status[stacked[i]] * CHART_HEIGHT * 10 / judged;

		below += height;
		if (height)
			put_format(writer,
				   "<rect class=\"%s\" x=\"%zu\" y=\"%zu\" width=\"%zu\" "
				   "height=\"%zu\"/>",
				   status_names[stacked[i]], x,
				   (size_t)(CHART_TOP + CHART_HEIGHT) * 10 - below, width, height);
	}
	put(writer, "</g>\n");
}

static void put_chart(struct writer *writer)
{
	const struct tallies *months = &writer->outcome->totals[BY_MONTH];
	size_t slots = months->n < MOST_LABELS ? MOST_LABELS : months->n,
	       span = (size_t)(CHART_WIDTH - 2 * CHART_LEFT) * 10;

	if (!months->n)
		return;
	put_format(writer,
		   "<h2>Compliance over time</h2>\n<p class=\"legend\">Share of each month's "
		   "judged commits: <span class=\"passed\">passed</span> "
		   "<span class=\"waived\">waived</span> <span class=\"failed\">failed</span></p>\n"
		   "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Share of commits that "
		   "passed, by month\">\n",
		   CHART_WIDTH * 10, (CHART_TOP + CHART_HEIGHT + 24) * 10);
	for (int percent = 0; percent <= 100; percent += 50)
		put_format(writer, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%d%%</text>\n",
			   (CHART_LEFT - 6) * 10,
			   (CHART_TOP + CHART_HEIGHT + 4) * 10 - percent * CHART_HEIGHT / 10,
			   percent);
	for (size_t i = 0; i < months->n; i++) {
		size_t x = (size_t)CHART_LEFT * 10 + i * span / slots,
		       width = span * 9 / 10 / slots + 1;

		put_bar(writer, &months->at[i], x, width);
		if (i % ((months->n + MOST_LABELS - 1) / MOST_LABELS) == 0)
			put_format(writer,
				   "<text x=\"%zu\" y=\"%d\" text-anchor=\"middle\">%s</text>\n",
				   x + width / 2, (CHART_TOP + CHART_HEIGHT + 17) * 10,
				   months->at[i].name);
	}
	put(writer, "</svg>\n");
}

static void put_totals(struct writer *writer, enum grouping grouping)
{
	const struct tallies *totals = &writer->outcome->totals[grouping];

	put_format(writer,
		   "<section><table><thead><tr><th>By "
		   "%s<th>Commits<th>Failed<th>Errors<th>Warnings<th>Excused</thead><tbody>\n",
		   grouping_names[grouping]);
	for (size_t i = 0; i < totals->n; i++) {
		const struct tally *row = &totals->at[grouping == BY_MONTH ? totals->n - 1 - i : i];

		put_element(writer, i < ROWS_SHOWN ? "<tr><td>" : "<tr class=\"more\"><td>",
			    row->name, "");
		put_format(writer, "<td>%zu<td>%zu<td>%zu<td>%zu<td>%zu\n", row->commits,
			   row->by_status[STATUS_FAILED], row->errors, row->warnings, row->excused);
		writer_pause(writer);
	}
	put(writer, "</tbody></table>");
	if (totals->n > ROWS_SHOWN)
		put_format(writer, "<details><summary>%zu more</summary></details>",
			   totals->n - ROWS_SHOWN);
	put(writer, "</section>\n");
}

void html_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	put_format(writer,
		   "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<meta "
		   "name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
		   "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
		   "<title>commitgate: %s</title>\n<style>\n",
		   result_names[outcome->result]);
	buf_add(&writer->out, embedded_find("src/report/page.css"));
	put(writer, "</style></head><body>\n");
	put_verdict(writer);
	put_chart(writer);
	if (outcome->totals[BY_KIND].n) {
		put(writer, "<h2>Totals</h2>\n<div class=\"totals\">\n");
		for (enum grouping grouping = 0; grouping < GROUPING_COUNT; grouping++)
			if (outcome->totals[grouping].n)
				put_totals(writer, grouping);
		put(writer, "</div>\n");
	}
	buf_add(&writer->out, embedded_find("src/report/page.html"));
	put_quoted(writer, "<script type=\"application/json\" id=\"report\" data-commit-url=",
		   span_of(outcome->repository.commit_url));
	put(writer, ">\n");
	writer->escape = ESCAPE_JSON;
	writer->in_script = true;
	json_write(writer);
	put(writer, "</script>\n<script>\n");
	buf_add(&writer->out, embedded_find("src/report/page.js"));
	put(writer, "</script></body></html>\n");
}
