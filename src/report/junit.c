/* One test case for each commit, and one for the range. */
#include "formats.h"

static void put_lines(struct writer *writer, const struct verdict *verdict,
		      const struct finding *findings, bool failing)
{
	for (const struct finding *finding = findings; finding; finding = finding->next) {
		if (outcome_fails_on(writer->outcome, finding) != failing)
			continue;
		put_format(writer, "%s [", say_state(finding));
		put_text(writer, say_rule(writer, finding));
		put(writer, "] ");
		put_text(writer, finding->excuse ? say_excuse(writer, finding)
						 : say_finding(writer, verdict, finding));
		put(writer, "\n");
	}
}

static const struct finding *first_finding(const struct outcome *outcome,
					   const struct finding *finding, bool failing)
{
	while (finding && outcome_fails_on(outcome, finding) != failing)
		finding = finding->next;
	return finding;
}

static void put_results(struct writer *writer, const struct verdict *verdict,
			const struct finding *findings)
{
	const struct finding *failure = first_finding(writer->outcome, findings, true);

	if (failure) {
		put_quoted(writer, "<failure type=", span_of(failure->name));
		put_quoted(writer, " message=", span_of(failure->message));
		put(writer, ">");
		put_lines(writer, verdict, findings, true);
		put(writer, "</failure>");
	} else if (verdict && verdict->reason) {
		put_quoted(writer, "<skipped message=", span_of(verdict->reason));
		put(writer, "/>");
	}
	if (first_finding(writer->outcome, findings, false)) {
		put(writer, "<system-out>");
		put_lines(writer, verdict, findings, false);
		put(writer, "</system-out>");
	}
	put(writer, "</testcase>\n");
}

void junit_write_part(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	const char *suite = outcome->repository.path ? outcome->repository.path : "commitgate";
	const size_t *count = outcome->summary.by_status;
	bool broken = outcome->result == RESULT_ERROR, has_range_case = broken || outcome->findings;
	size_t tests = outcome->summary.commits, failures = count[STATUS_FAILED];

	if (has_range_case)
		tests++;
	if (first_finding(outcome, outcome->findings, true))
		failures++;
	put_field(writer, "<testsuite name=", suite);
	put_format(writer,
		   " tests=\"%zu\" failures=\"%zu\" errors=\"%d\" skipped=\"%zu\">\n<properties>\n",
		   tests, failures, broken ? 1 : 0, count[STATUS_EXEMPT] + count[STATUS_WAIVED]);
	for (const struct fact *fact = say_facts(writer); fact->label; fact++) {
		put_quoted(writer, "<property name=", span_of(fact->label));
		put_quoted(writer, " value=", span_of(fact->text));
		put(writer, "/>\n");
	}
	put(writer, "</properties>\n");
	if (has_range_case) {
		put_field(writer, "<testcase classname=", suite);
		put(writer, " name=\"range\">");
		if (broken) {
			put_quoted(writer, "<error type=", span_of(outcome->error.code));
			put_quoted(writer, " message=", span_of(say_summary(writer)));
			put(writer, "/>");
		}
		put_results(writer, NULL, outcome->findings);
	}
	VEC_EACH(verdict, outcome->verdicts) {
		put_field(writer, "<testcase classname=", suite);
		put(writer, " name=\"");
		put(writer, say_subject(writer, *verdict, NULL));
		if ((*verdict)->detail) {
			put(writer, " ");
			put_span(writer, (*verdict)->detail->title);
		}
		put(writer, "\">");
		put_results(writer, *verdict, verdict_findings(*verdict));
		writer_pause(writer);
	}
	put(writer, "</testsuite>\n");
}

void junit_write(struct writer *writer)
{
	put(writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
	if (writer->outcome->parts)
		put_pieces(writer, "");
	else
		junit_write_part(writer);
	put(writer, "</testsuites>\n");
}
