#include "commitgate/rules/hidden.h"

enum {
	ESCAPE = 0x1b,
	ZERO_WIDTH_SPACE = 0x200b,
	ZERO_WIDTH_NON_JOINER = 0x200c,
	ZERO_WIDTH_JOINER = 0x200d,
	WORD_JOINER = 0x2060,
	BLACK_FLAG = 0x1f3f4,
	LONGEST_FLAG_TAGS = 8,
};

static bool is_direction_mark(int32_t c)
{
	return c == 0x200e || c == 0x200f || c == 0x061c;
}

bool hidden_reorders(int32_t c)
{
	return is_direction_mark(c) || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static bool is_variation_selector(int32_t c)
{
	return (c >= 0xfe00 && c <= 0xfe0f) || (c >= 0xe0100 && c <= 0xe01ef) ||
	       (c >= 0x180b && c <= 0x180f);
}

/* Thai, Lao, Burmese and Khmer have no spaces, and may mark the end of a word invisibly. */
static bool is_written_without_spaces(int32_t c)
{
	return (c >= 0x0e00 && c <= 0x0eff) || (c >= 0x1000 && c <= 0x109f) ||
	       (c >= 0x1780 && c <= 0x17ff);
}

static bool has_right_to_left_letters(struct span text)
{
	while (text.n) {
		int32_t c = utf8_next(&text);

		if (utf8_is_right_to_left(c) && !utf8_is_invisible(c))
			return true;
	}
	return false;
}

struct position {
	int32_t visible; /* The last character that draws something. */
	size_t since;	 /* Invisible ones since then. */
	struct span line, rest;
	bool in_message;
	int right_to_left; /* Whether the line has such letters; -1 until that matters. */
};

/* Emoji and several scripts cannot be written without some invisible characters. */
static bool is_needed(int32_t c, struct position *at)
{
	bool after_symbol = at->visible > 0x7f;

	if (c == ZERO_WIDTH_SPACE)
		return is_written_without_spaces(at->visible) && !at->since;
	/* Persian puts one between a Latin word and its ending too. */
	if (c == ZERO_WIDTH_NON_JOINER && has_right_to_left_letters(utf8_take(at->rest, 2)))
		return !at->since;
	if (c == ZERO_WIDTH_JOINER || c == ZERO_WIDTH_NON_JOINER)
		return after_symbol && at->since <= 1;
	if (is_variation_selector(c))
		return at->since == 0 && (after_symbol || ascii_is_digit((char)at->visible) ||
					  at->visible == '#' || at->visible == '*');
	if (c >= 0xe0020 && c <= 0xe007f)
		return at->visible == BLACK_FLAG && at->since < LONGEST_FLAG_TAGS;
	if (is_direction_mark(c) && at->right_to_left < 0)
		at->right_to_left = has_right_to_left_letters(at->line);
	return is_direction_mark(c) && at->right_to_left;
}

/* Bots put one after "@" or "#", so that a quoted changelog notifies and links nobody. */
static bool stops_mention(int32_t c, const struct position *at)
{
	return at->in_message && !at->since && (at->visible == '@' || at->visible == '#') &&
	       (c == ZERO_WIDTH_SPACE || c == WORD_JOINER || c == ZERO_WIDTH_JOINER);
}

static struct position start_of(struct span line, bool in_message)
{
	return (struct position){
		.line = line, .rest = line, .in_message = in_message, .right_to_left = -1
	};
}

static bool is_printable_ascii(char c)
{
	return c >= ' ' && c <= '~';
}

/* Moves past the next hidden character, and sets `*hidden` to it. False if there is none. */
static bool next_hidden(struct position *at, struct span *hidden, int32_t *c)
{
	while (at->rest.n) {
		/* Of a run of plain text, only the last character matters to what follows. */
		size_t plain = span_while(at->rest, is_printable_ascii).n;
		const char *start;

		if (plain)
			at->rest = span_skip(at->rest, plain - 1);
		start = at->rest.p;
		*c = utf8_next(&at->rest);
		if (*c == '\t' || *c == '\f' || !utf8_is_invisible(*c)) {
			at->visible = *c;
			at->since = 0;
		} else if (is_needed(*c, at) || stops_mention(*c, at)) {
			at->since++;
		} else {
			*hidden = span_between(start, at->rest.p);
			return true;
		}
	}
	return false;
}

struct span hidden_find(struct span line, bool in_message)
{
	struct position at = start_of(line, in_message);
	struct span hidden;
	int32_t c;

	return !utf8_is_plain(line) && next_hidden(&at, &hidden, &c) ? hidden : NO_SPAN;
}

static bool is_parameter_byte(char c)
{
	return ascii_is_digit(c) || c == ';' || c == '?';
}

/* Removes the rest of a terminal's control sequence, such as "[31m". */
static void eat_sequence(struct span *rest)
{
	struct span after = *rest;

	if (!span_eat(&after, SPAN("[")))
		return;
	after = span_skip(after, span_while(after, is_parameter_byte).n);
	if (after.n && ascii_is_alpha(after.p[0]))
		*rest = span_skip(after, 1);
}

static bool parts_words(int32_t c)
{
	return c == '\r' || c == '\v' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

struct cleaned_line hidden_remove(struct arena *arena, struct span line)
{
	struct position at = start_of(line, true);
	struct cleaned_line cleaned = { 0 };
	struct span hidden;
	struct buf out = { 0 };
	int32_t c;

	for (; next_hidden(&at, &hidden, &c); line = at.rest) {
		buf_add(&out, span_between(line.p, hidden.p));
		if ((at.visible == '@' || at.visible == '#') && !at.since)
			cleaned.wakes_mention = true;
		if (c == ESCAPE)
			eat_sequence(&at.rest);
		if (parts_words(c) && out.n && at.rest.n)
			buf_putc(&out, ' ');
	}
	buf_add(&out, line);
	cleaned.text = buf_finish(&out, arena);
	return cleaned;
}
