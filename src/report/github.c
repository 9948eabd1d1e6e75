/* Annotations for a GitHub Actions step, then the text report for its log. */
#include "formats.h"

/* A step shows this many annotations of each level, and cuts each at 4,096 characters. */
enum {
	MOST_ANNOTATIONS = 10,
	LONGEST_MESSAGE = 2000
};

static void annotate(struct writer *writer, enum severity severity, const char *title,
		     const char *message)
{
	put_format(writer, "::%s title=", severity_names[severity]);
	writer->escape = ESCAPE_PROPERTY;
	put_text(writer, title);
	put(writer, "::");
	writer->escape = ESCAPE_COMMAND;
	put_span(writer, utf8_take(redacted(writer, span_of(message)), LONGEST_MESSAGE));
	put(writer, "\n");
}

static void annotate_level(struct writer *writer, enum severity severity, size_t total)
{
	size_t room = total > MOST_ANNOTATIONS ? MOST_ANNOTATIONS - 1 : total,
	       left_out = total - room;

	for (struct cursor at = { 0 }; room && cursor_next(&at, writer->outcome);) {
		if (finding_state(at.finding) == FINDING_OPEN && at.finding->severity == severity) {
			annotate(writer, severity, say_rule(writer, at.finding),
				 say_finding(writer, at.verdict, at.finding));
			room--;
		}
	}
	if (left_out)
		annotate(writer, severity, "commitgate",
			 arena_format(&writer->scratch,
				      "%zu more %ss are listed in this step's log.", left_out,
				      severity_names[severity]));
}

void github_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	if (outcome->result == RESULT_ERROR) {
		annotate(writer, SEVERITY_ERROR, "commitgate", say_summary(writer));
		return;
	}
	annotate_level(writer, SEVERITY_ERROR, outcome->summary.errors);
	annotate_level(writer, SEVERITY_WARNING, outcome->summary.warnings);
	writer->escape = ESCAPE_TEXT;
	text_write(writer);
}
