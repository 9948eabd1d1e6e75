#include "merge_narrow.h"

/* So many shared bytes stay beside a change, which can slide along lines that repeat. */
enum {
	CONTEXT = 256
};

/* The sizes of the whole lines that some texts start and end with alike. */
struct ends {
	size_t head, tail;
};

static bool agree_before_tail(const struct span *texts, size_t count, struct ends ends)
{
	size_t length = ends.tail + CONTEXT;

	for (size_t i = 0; i < count; i++)
		if (texts[i].n < ends.head + length ||
		    (i && memcmp(span_end(texts[i]) - length, span_end(texts[0]) - length,
				 CONTEXT) != 0))
			return false;
	return true;
}

static struct ends shared_ends(const struct span *texts, size_t count)
{
	size_t start = spans_shared_start(texts, count);
	struct span first = texts[0];
	const char *newline =
		span_find_last_byte(span_take(first, start > CONTEXT ? start - CONTEXT : 0), '\n');
	struct ends ends = { .head = newline ? (size_t)(newline + 1 - first.p) : 0 };

	while (agree_before_tail(texts, count, ends))
		ends.tail += CONTEXT;
	newline = span_find_byte(span_skip(first, first.n - ends.tail + CONTEXT), '\n');
	ends.tail = newline ? (size_t)(span_end(first) - newline - 1) : 0;
	return ends;
}

static struct span between(struct span text, struct ends ends)
{
	return span_skip(span_take(text, text.n - ends.tail), ends.head);
}

/* If the other side has all that `side` changed untouched, and once, only that part is merged. */
static bool narrow_to_side(struct narrowed *lines, enum side side, enum side other)
{
	struct span *texts = lines->texts, whole = texts[other];
	struct ends ends = shared_ends((struct span[]){ texts[BASE], texts[side] }, 2);
	struct span part = between(texts[BASE], ends);
	const char *found = ends.head && ends.tail ? span_find(whole, part) : NULL;

	if (!found || span_find(span_between(found + 1, span_end(whole)), part))
		return false;
	lines->head = span_between(whole.p, found);
	lines->tail = span_between(found + part.n, span_end(whole));
	texts[side] = between(texts[side], ends);
	texts[BASE] = texts[other] = NO_SPAN;
	return true;
}

void merge_narrow(struct narrowed *lines)
{
	struct span base = lines->texts[BASE];
	struct ends ends;

	if (!base.n || narrow_to_side(lines, THEIRS, OURS) || narrow_to_side(lines, OURS, THEIRS))
		return;
	ends = shared_ends(lines->texts, SIDES);
	lines->head = span_take(base, ends.head);
	lines->tail = span_skip(base, base.n - ends.tail);
	for (enum side side = BASE; side < SIDES; side++)
		lines->texts[side] = between(lines->texts[side], ends);
}
