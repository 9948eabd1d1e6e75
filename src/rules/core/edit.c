/* The edits that rules offer, and the check that each must pass. */
#include "commitgate/commit/title.h"
#include "commitgate/rules/engine.h"

/* Counts what a program would act on: markers that skip CI, and lines that git takes for comments.
 */
static size_t count_triggers(struct span text)
{
	struct span rest = text, found;
	size_t count = skip_trailer_find(text).p ? 1 : 0;

	while (skip_marker_next(&rest, &found))
		count++;
	while (span_next_line(&text, &found))
		if (span_starts(found, SPAN("#")))
			count++;
	return count;
}

bool edit_is_harmless(struct span message, struct span at, struct span text)
{
	struct span lines = span_between(span_line_at(message, at.p).p,
					 span_end(span_line_at(message, span_end(at))));
	struct buf edited = { 0 };
	bool harmless;

	buf_add(&edited, span_between(lines.p, at.p));
	buf_add(&edited, text);
	buf_add(&edited, span_between(span_end(at), span_end(lines)));
	harmless =
		!span_equal(at, text) && count_triggers(buf_span(&edited)) <= count_triggers(lines);
	buf_release(&edited);
	return harmless;
}

struct span edit_text_for(const struct commit *commit, struct span text, struct arena *arena)
{
	const char *newline = span_find_byte(commit->decoded, '\n');
	struct buf out = { 0 };

	if (!newline || newline == commit->decoded.p || newline[-1] != '\r')
		return arena_copy(arena, text);
	for (size_t i = 0; i < text.n; i++) {
		if (text.p[i] == '\n')
			buf_putc(&out, '\r');
		buf_putc(&out, text.p[i]);
	}
	return buf_finish(&out, arena);
}
