/* What rules and their edits need to know about lines of text. */
#ifndef COMMITGATE_RULES_LINES_H
#define COMMITGATE_RULES_LINES_H

#include "commitgate/base/buf.h"

/* Whether the line opens or closes a block of code, as in Markdown. */
bool line_is_fence(struct span line);
/* Whether a line of `text` lies in such a block. It reads all the lines above. */
bool line_is_fenced(struct span text, struct span line);
/* Whether the line starts with a key that ends in "-by", even one that git takes for no trailer. */
bool line_gives_credit(struct span line);
/* Whether `next` seems to go on with a sentence that was too long for `line`. */
bool line_runs_on(struct span line, struct span next);
/* Whether the line is pasted from a log or a crash, which goes on until a blank line. */
bool line_is_in_log(struct span line, bool after_log_line);
/* The last code point of the text. */
struct span last_character(struct span text);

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
