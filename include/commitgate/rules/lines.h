/* Helpers for edits that work on whole lines. */
#ifndef COMMITGATE_RULES_LINES_H
#define COMMITGATE_RULES_LINES_H

#include "commitgate/base/buf.h"

/*
 * What must go for `line` to leave `text` without a trace: the line, its newline, and the blank
 * line before it if it was a paragraph of its own.
 */
struct span lines_to_remove(struct span text, struct span line);

/* Lines of prose that can be filled again without changing what they say. */
struct passage {
	struct span text;
	size_t indent; /* Of every line but the first. */
};

/*
 * The passage that starts at `line` and stays within `text`. It is absent unless the line is plain
 * prose, or an item of a list: code, output, tables, quotations and trailers are not.
 */
struct passage passage_at(struct span text, struct span line);
/* The passage in lines of at most `width` characters; absent if it cannot be broken so. */
struct span passage_wrap(struct passage passage, size_t width, struct arena *arena);

#endif
