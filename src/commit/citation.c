#include "commitgate/commit/citation.h"

enum {
	SHORTEST_ID = 7, /* A shorter run of digits is more likely a number or a word. */
	LONGEST_TITLE = 512,
	LONGEST_GAP = 16,
};

static bool is_word_byte(char c)
{
	return ascii_is_alnum(c) || c == '_' || c == '-' || c == '/';
}

/* Removes a final ", 2024-07-25", however it was wrapped. */
static bool eat_date(struct span *text)
{
	static const char shape[] = "0000-00-00";
	size_t length = sizeof(shape) - 1;
	struct span rest;

	if (text->n <= length)
		return false;
	for (size_t i = 0; i < length; i++) {
		char c = text->p[text->n - length + i];

		if (shape[i] == '0' ? !ascii_is_digit(c) : c != shape[i])
			return false;
	}
	rest = span_trim_end(span_take(*text, text->n - length));
	span_eat_end(&rest, SPAN(","));
	*text = rest;
	return true;
}

static bool eat_quotes(struct span *text)
{
	static const char *const pairs[][2] = { { "\"", "\"" }, { "“", "”" }, { "'", "'" } };

	for (size_t i = 0; i < COUNT_OF(pairs); i++) {
		struct span inside = *text;

		if (span_eat(&inside, span_of(pairs[i][0])) &&
		    span_eat_end(&inside, span_of(pairs[i][1]))) {
			*text = inside;
			return true;
		}
	}
	return false;
}

static struct citation with_title(struct citation citation, struct span inside)
{
	citation.is_dated = eat_date(&inside);
	citation.is_quoted = eat_quotes(&inside);
	citation.title = inside;
	return citation;
}

/* Tries the parenthesis that pairs with the first one and, as a title's own may not pair, the rest.
 */
static void read_title(struct span text, struct citation *citation)
{
	const char *blank;
	int depth = 1;

	text = span_take(span_trim_start(text), LONGEST_TITLE);
	if (!span_eat(&text, SPAN("(")))
		return;
	if ((blank = span_find(text, SPAN("\n\n"))))
		text = span_between(text.p, blank);
	for (size_t i = 0; i < text.n; i++) {
		struct citation tried;

		/* A remark has ended, and this starts another citation. */
		if (text.p[i] == '(' && depth++ <= 0)
			return;
		if (text.p[i] != ')')
			continue;
		depth--;
		tried = with_title(*citation, span_take(text, i));
		if (!tried.is_quoted && !tried.is_dated) {
			if (!depth && !citation->title.p)
				*citation = tried;
			continue;
		}
		*citation = tried;
		if (depth <= 0 || i + 1 == text.n || text.p[i + 1] == '\n')
			return;
	}
}

static struct span without_gap(struct span text)
{
	struct span trimmed = text;

	while (trimmed.n && text.n - trimmed.n < LONGEST_GAP &&
	       ascii_is_space(trimmed.p[trimmed.n - 1]))
		trimmed.n--;
	return trimmed;
}

static bool ends_in_fixes_key(struct span before)
{
	struct span key = SPAN("Fixes:");

	if (before.n < key.n || !span_equal_nocase(span_skip(before, before.n - key.n), key))
		return false;
	before = span_trim_end_of(span_take(before, before.n - key.n), BLANKS);
	return !before.n || span_ends(before, SPAN("\n"));
}

static enum citation_form form_after(struct span before)
{
	struct span rest = without_gap(before);
	bool is_mention =
		span_eat_end(&rest, SPAN("commit")) || span_eat_end(&rest, SPAN("Commit"));

	if (is_mention && rest.n && ascii_is_alnum(rest.p[rest.n - 1]))
		return CITED_BARE;
	rest = without_gap(rest);
	if (ends_in_fixes_key(rest))
		return CITED_BY_FIXES;
	if (!is_mention)
		return CITED_BARE;
	if (span_ends(rest, SPAN("This reverts")))
		return CITED_BY_REVERT;
	return span_ends(rest, SPAN("(cherry picked from")) ? CITED_BY_CHERRY_PICK
							    : CITED_BY_MENTION;
}

bool citation_next(struct citation_reader *reader, struct citation *citation)
{
	struct span text = reader->text;

	while (reader->at < text.n) {
		struct span word = span_while(span_skip(text, reader->at), is_word_byte);
		struct span before = span_take(text, reader->at);

		reader->at += word.n ? word.n : 1;
		if (word.n < SHORTEST_ID || span_while(word, ascii_is_hex).n != word.n)
			continue;
		*citation = (struct citation){ .form = form_after(before), .id = word };
		/* An id within a link, an address or a range is not prose. */
		if (citation->form == CITED_BARE &&
		    ((before.n && !ascii_is_space(word.p[-1])) ||
		     span_starts(span_skip(text, reader->at), SPAN(".."))))
			continue;
		read_title(span_skip(text, reader->at), citation);
		if (citation->is_quoted || citation->is_dated)
			reader->at = (size_t)(span_end(citation->title) - text.p);
		return true;
	}
	return false;
}
