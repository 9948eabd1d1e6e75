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

/* In one of several repositories, each annotation is a piece. */
static void annotate_findings(struct writer *writer, enum severity severity, size_t room)
{
	for (struct cursor at = { 0 }; room && cursor_next(&at, writer->outcome);) {
		const char *title;

		if (at.finding->excuse || at.finding->severity != severity)
			continue;
		title = say_rule(writer, at.finding);
		if (writer->keep)
			title = arena_format(&writer->scratch, "%s in %s", title,
					     writer->outcome->repository.path);
		annotate(writer, severity, title, say_finding(writer, at.verdict, at.finding));
		if (writer->keep)
			writer_cut(writer, piece_of_severity(severity), NULL);
		room--;
	}
}

static void annotate_level(struct writer *writer, enum severity severity, size_t total)
{
	size_t room = total > MOST_ANNOTATIONS ? MOST_ANNOTATIONS - 1 : total,
	       left_out = total - room;

	annotate_findings(writer, severity, room);
	for (struct piece_cursor at = { 0 };
	     room && piece_next(&at, writer, piece_of_severity(severity)); room--)
		put_piece(writer, at.piece);
	if (left_out)
		annotate(writer, severity, "commitgate",
			 arena_format(&writer->scratch,
				      "%zu more %ss are listed in this step's log.", left_out,
				      severity_names[severity]));
}

void github_write_part(struct writer *writer)
{
	annotate_findings(writer, SEVERITY_ERROR, MOST_ANNOTATIONS);
	annotate_findings(writer, SEVERITY_WARNING, MOST_ANNOTATIONS);
	writer->escape = ESCAPE_TEXT;
	text_write_part(writer);
}

void github_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	if (outcome->result == RESULT_ERROR) {
		annotate(writer, SEVERITY_ERROR, "commitgate", say_summary(writer));
		if (!outcome->parts)
			return;
	}
	annotate_level(writer, SEVERITY_ERROR, outcome->summary.errors);
	annotate_level(writer, SEVERITY_WARNING, outcome->summary.warnings);
	writer->escape = ESCAPE_TEXT;
	text_write(writer);
}
