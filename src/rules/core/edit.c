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
