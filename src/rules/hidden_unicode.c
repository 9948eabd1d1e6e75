#include "commitgate/rules/rules.h"

enum {
	ZERO_WIDTH_NON_JOINER = 0x200c,
	ZERO_WIDTH_JOINER = 0x200d,
	BLACK_FLAG = 0x1f3f4,
	LONGEST_FLAG_TAGS = 8,
};

static bool is_bidi_control(int32_t c)
{
	return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static bool is_direction_mark(int32_t c)
{
	return c == 0x200e || c == 0x200f || c == 0x061c;
}

static bool is_variation_selector(int32_t c)
{
	return (c >= 0xfe00 && c <= 0xfe0f) || (c >= 0xe0100 && c <= 0xe01ef) ||
	       (c >= 0x180b && c <= 0x180f);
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
	struct span line;
	int right_to_left; /* Whether the line has such letters; -1 until that matters. */
};

/* Emoji and several scripts cannot be written without some invisible characters. */
static bool is_needed(int32_t c, struct position *at)
{
	bool after_symbol = at->visible > 0x7f;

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

/* One finding for each line, or for a name, is enough to send someone to it. */
static void check_text(struct rule_run *run, struct span text, const char *owner)
{
	struct position at = { .line = text, .right_to_left = -1 };

	if (utf8_is_plain(text))
		return;
	while (text.n) {
		const char *start = text.p;
		int32_t c = utf8_next(&text);
		bool bidi = is_bidi_control(c) || is_direction_mark(c);

		if (c == '\t' || c == '\f' || !utf8_is_invisible(c)) {
			at.visible = c;
			at.since = 0;
		} else if (is_needed(c, &at)) {
			at.since++;
		} else {
			rule_report(run,
				    bidi       ? "bidi"
				    : c < 0xa0 ? "control"
					       : "invisible",
				    owner ? NO_SPAN : span_between(start, text.p),
				    "the %s has U+%04X, %s", owner ? owner : "message", (unsigned)c,
				    bidi       ? "which reorders the text around it"
				    : c < 0xa0 ? "a control character"
					       : "which is invisible");
			return;
		}
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span rest = commit->is_plain ? NO_SPAN : commit->message, line;

	(void)options;
	while (span_next_line(&rest, &line))
		check_text(run, line, NULL);
	check_text(run, commit->author.name, "author's name");
	check_text(run, commit->author.email, "author's address");
}

const struct rule rule_hidden_unicode = {
	.id = "hidden-unicode",
	.summary = "The message and the author hold no invisible or reordering characters.",
	.why = "They make a message read one way to a person and another to a program, or drive "
	       "the reader's terminal. "
	       "The joiners, selectors and direction marks that emoji and some scripts need are "
	       "allowed.",
	.fix = "Delete the character, or type the line again.",
	.codes = CODES("bidi", "invisible", "control"),
	.flags = RULE_SCREENS_MERGES | RULE_PULL_REQUEST,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Thank the plumber \U0001F469\u200d\U0001F527\n" },
			{ .message = "Stop the le\u200bak\n", .finds = "invisible" },
			{ .message = "Stop the \x1b[8mleak\n", .finds = "control" },
			{ 0 },
		},
};
