#include "commitgate/commit/editor.h"

#include "commitgate/base/buf.h"

struct span editor_above_scissors(struct span text, struct span comment)
{
	struct span rest = text;
	const char *found;

	while (comment.n && (found = span_find_byte(rest, comment.p[0]))) {
		struct span line = span_line_at(rest, found), mark = line;

		span_eat_end(&mark, SPAN("\r"));
		if (span_eat(&mark, comment) &&
		    span_equal(mark, SPAN(" ------------------------ >8 ------------------------")))
			return span_between(text.p, line.p);
		rest = span_skip(span_between(span_end(line), span_end(text)), 1);
	}
	return text;
}

/*
 * Git explains its scissors line in two comments, and below them has only comments or ends on a
 * diff. Other text followed by comments is a message that came with scissors, above git's template.
 */
bool editor_has_own_scissors(struct span text, struct span comment)
{
	struct span below = span_skip(text, editor_above_scissors(text, comment).n), line,
		    last = NO_SPAN;
	bool has_text = false;

	for (int i = 0; i < 3; i++)
		if (!span_next_line(&below, &line) || !span_starts(line, comment))
			return false;
	while (span_next_line(&below, &line)) {
		if (span_trim(line).n) {
			has_text |= !span_starts(line, comment);
			last = line;
		}
	}
	return !has_text || !span_starts(last, comment);
}

struct span editor_clean(struct arena *arena, struct span text,
			 const struct editor_cleanup *cleanup)
{
	struct buf out = { 0 };
	struct span line;
	bool gap = false;

	text = span_without_bom(text);
	if (cleanup->cut_at_scissors)
		text = editor_above_scissors(text, cleanup->comment);
	if (cleanup->verbatim)
		return text;
	while (span_next_line(&text, &line)) {
		if (cleanup->strip_comments && span_starts(line, cleanup->comment))
			continue;
		line = span_trim_end(line);
		if (line.n) {
			if (gap && out.n)
				buf_putc(&out, '\n');
			buf_add(&out, line);
			buf_putc(&out, '\n');
		}
		gap = !line.n;
	}
	return buf_finish(&out, arena);
}

struct span editor_without_html_comments(struct arena *arena, struct span text)
{
	struct buf out = { 0 };
	const char *open;

	while ((open = span_find(text, SPAN("<!--")))) {
		struct span comment = span_between(open, span_end(text));
		const char *close = span_find(comment, SPAN("-->"));

		if (!close)
			break;
		buf_add(&out, span_between(text.p, open));
		buf_repeat(&out, '\n', span_count(span_between(open, close), '\n'));
		text = span_between(close + SPAN("-->").n, span_end(text));
	}
	buf_add(&out, text);
	return buf_finish(&out, arena);
}
