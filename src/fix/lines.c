/* What an edit did to a message, line by line. */
#include "commitgate/base/buf.h"
#include "commitgate/fix/text.h"

/* The lines of one text that are still to come, and how often each comes. */
struct side {
	struct span rest;
	struct map counts;
};

static struct side side_of(struct arena *arena, struct span text)
{
	struct side side = { .rest = text, .counts.arena = arena };
	struct span line;

	while (span_next_line(&text, &line))
		map_put(&side.counts, line)->count++;
	return side;
}

static struct span peek(const struct side *side)
{
	struct span rest = side->rest, line = NO_SPAN;

	span_next_line(&rest, &line);
	return line;
}

static struct span take(struct side *side)
{
	struct span line = NO_SPAN;

	span_next_line(&side->rest, &line);
	map_put(&side->counts, line)->count--;
	return line;
}

/* Whether the next line of `side` comes more often there than in `other`. */
static bool has_surplus(const struct side *side, const struct side *other)
{
	const struct map_entry *here = map_find(&side->counts, peek(side));
	const struct map_entry *there = map_find(&other->counts, peek(side));

	return side->rest.n && here->count > (there ? there->count : 0);
}

static enum line_fate next_fate(const struct side *old, const struct side *new)
{
	if (old->rest.n && new->rest.n && span_equal(peek(old), peek(new)))
		return LINE_KEPT;
	return has_surplus(old, new) || !has_surplus(new, old) ? LINE_REMOVED : LINE_ADDED;
}

/* This takes linear time. It may show more than the fewest lines where some have moved. */
struct changed_lines lines_compare(struct arena *arena, struct span before, struct span after)
{
	size_t most = span_count(before, '\n') + span_count(after, '\n') + 2;
	struct changed_lines lines = { ARENA_ARRAY(arena, struct changed_line, most), 0 };
	struct arena scratch = { 0 };
	struct side old = side_of(&scratch, before), new = side_of(&scratch, after);

	while (old.rest.n || new.rest.n) {
		enum line_fate fate = next_fate(&old, &new);

		if (fate == LINE_KEPT)
			take(&new);
		lines.at[lines.n++] =
			(struct changed_line){ fate, take(fate == LINE_ADDED ? &new : &old) };
	}
	arena_release(&scratch);
	return lines;
}

struct patch {
	struct span rest; /* Of the file. */
	struct span newline;
	struct buf out;
};

static void add_line(struct patch *patch, struct span line, struct span newline)
{
	buf_add(&patch->out, line);
	buf_add(&patch->out, newline);
}

/*
 * Copies the comments up to the next line of the message, which it returns. Spare blank lines go,
 * since beside a changed line git might no longer take them for spare.
 */
static struct span advance(struct patch *patch, struct span wanted)
{
	struct span line;

	while (span_next_line(&patch->rest, &line)) {
		if (span_equal(span_trim_end(line), span_trim_end(wanted)))
			return line;
		if (span_trim(line).n)
			add_line(patch, line, SPAN("\n"));
	}
	return wanted;
}

struct span lines_patch_file(struct arena *arena, struct span file,
			     const struct changed_lines *lines)
{
	struct patch patch = { .rest = span_without_bom(file) };
	const char *first_end = span_find_byte(file, '\n');

	patch.newline = first_end && span_ends(span_between(file.p, first_end), SPAN("\r"))
				? SPAN("\r\n")
				: SPAN("\n");
	buf_add(&patch.out, span_take(file, file.n - patch.rest.n));
	VEC_EACH(line, *lines) {
		if (line->fate == LINE_KEPT)
			add_line(&patch, advance(&patch, line->text), SPAN("\n"));
		else if (line->fate == LINE_REMOVED)
			advance(&patch, line->text);
		else if (span_ends(line->text, SPAN("\r")))
			add_line(&patch, line->text, SPAN("\n"));
		else
			add_line(&patch, line->text, patch.newline);
	}
	buf_add(&patch.out, patch.rest);
	return buf_finish(&patch.out, arena);
}
