/* Titles that say that the work is unfinished, or say nothing. */
#include "commitgate/base/memory.h"
#include "commitgate/commit/title.h"

#define DO_NOT_MERGE SPAN("DO NOT MERGE")

enum {
	LONGEST_MARK = sizeof("[ do not merge ]")
};

static bool is_wip_word(struct span word)
{
	static const char *const words[] = {
		"wip", "draft", "do not merge", "do-not-merge", "don't merge", "dnm", NULL
	};

	return span_index(span_trim(word), words) >= 0;
}

static bool is_word_byte(char c)
{
	return ascii_is_alnum(c) || c == '_' || (c & 0x80);
}

/* "WIP" alone is the mark. "wip.c: ..." and "Draft the notes" are finished work. */
static struct span leading_word(struct span text)
{
	struct span word = span_while(text, is_word_byte), after = span_skip(text, word.n);
	bool joined =
		after.n > 1 && span_find_byte(SPAN(".-/"), after.p[0]) && is_word_byte(after.p[1]);

	if (span_equal_nocase(word, SPAN("wip")) && !joined)
		return word;
	if (span_equal(word, SPAN("Draft")) && span_starts(after, SPAN(":")))
		return word;
	if (span_starts_nocase(text, DO_NOT_MERGE) &&
	    (span_starts(text, SPAN("DO NOT")) || text.n == DO_NOT_MERGE.n ||
	     text.p[DO_NOT_MERGE.n] == ':'))
		return span_take(text, DO_NOT_MERGE.n);
	return span_starts(text, SPAN("--wip--")) ? span_take(text, SPAN("--wip--").n) : NO_SPAN;
}

static struct span leading_mark(struct span text)
{
	struct tag_reader reader = { .rest = text };
	struct span tag;

	if (!text.n || !span_find_byte(SPAN("[(-wd"), ascii_lower(text.p[0])))
		return NO_SPAN;
	while (tags_next(&reader, &tag))
		if (is_wip_word(tag))
			return tag;
	if (!span_eat(&reader.rest, SPAN("(")))
		return leading_word(reader.rest);
	return span_next(&reader.rest, ')', &tag) && is_wip_word(tag) ? tag : NO_SPAN;
}

/* A final "(draft)" more often describes a document than the commit. */
static struct span final_mark(struct span text)
{
	struct span tail = span_skip(text, text.n > LONGEST_MARK ? text.n - LONGEST_MARK : 0),
		    inside;
	const char *open = NULL;

	if (span_ends(tail, SPAN(" - WIP")) || span_ends(tail, SPAN(", WIP")))
		return span_skip(tail, tail.n - SPAN("WIP").n);
	if (span_ends(tail, SPAN("]")))
		open = span_find_last_byte(tail, '[');
	else if (span_ends(tail, SPAN(")")))
		open = span_find_last_byte(tail, '(');
	if (!open)
		return NO_SPAN;
	inside = span_between(open + 1, span_end(tail) - 1);
	if (!is_wip_word(inside) || span_equal_nocase(inside, SPAN("draft")))
		return NO_SPAN;
	return span_between(open, span_end(tail));
}

struct span title_wip_mark(const struct title *title)
{
	/* A prefix pattern may have taken the mark for its own. */
	const struct span places[] = { title->draft, title->prefix,
				       span_between(title->tags.p, span_end(title->text)),
				       title->description };

	for (size_t i = 0; i < COUNT_OF(places); i++) {
		struct span mark = leading_mark(places[i]);

		if (mark.p)
			return mark;
	}
	return title->draft.n ? span_trim(title->draft) : final_mark(title->text);
}

bool title_is_vague(const struct title *title)
{
	static const char *const filler[] = {
		"a",	    "add",	"added",    "address", "addressed", "again",  "another",
		"bug",	    "bugs",	"change",   "changed", "changes",   "clean",  "cleanup",
		"code",	    "comment",	"comments", "commit",  "done",	    "edit",   "edits",
		"feedback", "file",	"files",    "fix",     "fixed",	    "fixes",  "fixing",
		"it",	    "minor",	"misc",	    "more",    "nit",	    "nits",   "oops",
		"pr",	    "review",	"save",	    "small",   "some",	    "stuff",  "temp",
		"things",   "tmp",	"tweak",    "tweaks",  "up",	    "update", "updated",
		"updates",  "updating", "work",	    NULL,
	};
	struct span rest = title->description, word;
	size_t words = 0;

	while (span_next_word(&rest, &word)) {
		word = span_trim_end_of(word, SPAN(".,!?"));
		if (++words > 4 || (word.n && span_index(word, filler) < 0))
			return false;
	}
	return words > 0;
}
