#include "merge_apart.h"

enum {
	/* So many untouched bytes must part two changes. With fewer, git may align them otherwise.
	 */
	ANCHOR_BYTES = 256,
	/* Each turn searches the rest of the file. */
	MOST_TURNS = 64,
};

/* NULL unless the text has it just once. */
static const char *find_once(struct span text, struct span anchor)
{
	const char *found = span_find(text, anchor);

	return found && !span_find(span_between(found + 1, span_end(text)), anchor) ? found : NULL;
}

/*
 * An anchor is the text just before the base's byte `end`. Returns where it ends in `side`, if it
 * holds a whole line and every text has it once.
 */
static const char *find_anchor(const struct span *rest, enum side side, size_t end)
{
	const char *found[SIDES];
	struct span anchor;

	if (end < ANCHOR_BYTES)
		return NULL;
	anchor = span_skip(span_take(rest[BASE], end), end - ANCHOR_BYTES);
	if (span_count(anchor, '\n') < 2)
		return NULL;
	for (enum side each = BASE; each < SIDES; each++)
		if (!(found[each] = find_once(rest[each], anchor)))
			return NULL;
	return found[side] + ANCHOR_BYTES;
}

/* The side that changes the base first is copied, up to where the other changes it. And so on. */
bool merge_apart(const struct span *texts, struct buf *merged)
{
	struct span rest[SIDES] = { texts[BASE], texts[OURS], texts[THEIRS] };

	for (size_t turn = 0; turn < MOST_TURNS; turn++) {
		size_t kept[SIDES] = {
			[OURS] = spans_shared_start((struct span[]){ rest[BASE], rest[OURS] }, 2),
			[THEIRS] =
				spans_shared_start((struct span[]){ rest[BASE], rest[THEIRS] }, 2),
		};
		enum side side = kept[OURS] < kept[THEIRS] ? OURS : THEIRS;
		enum side other = side == OURS ? THEIRS : OURS;
		const char *end;

		if (kept[other] == rest[BASE].n && kept[other] == rest[other].n) {
			buf_add(merged, rest[side]);
			return true;
		}
		end = kept[side] < kept[other] ? find_anchor(rest, side, kept[other]) : NULL;
		if (!end)
			return false;
		buf_add(merged, span_between(rest[side].p, end));
		rest[side] = span_between(end, span_end(rest[side]));
		rest[other] = span_skip(rest[other], kept[other]);
		rest[BASE] = span_skip(rest[BASE], kept[other]);
	}
	return false;
}
