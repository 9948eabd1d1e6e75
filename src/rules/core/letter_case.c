#include "commitgate/rules/letter_case.h"

const char *const case_style_names[] = { "upper-first", "lower-first", "lower", "upper", "start",
					 "camel",	"pascal",      "kebab", "snake", NULL };

/* A character and its neighbours, which are 0 at the ends of the text. */
struct letter {
	int32_t before, c, after;
};

static bool is_letter_or_digit(int32_t c)
{
	return c != '_' && utf8_is_word(c);
}

static bool fits_joined_words(struct letter at, int32_t joint)
{
	if (at.c == joint)
		return is_letter_or_digit(at.before) && is_letter_or_digit(at.after);
	return is_letter_or_digit(at.c) && !utf8_is_upper(at.c);
}

/* A capital starts a word, so one that follows another has small letters after it. */
static bool fits_humps(struct letter at, bool (*is_bad_start)(int32_t c))
{
	if (!is_letter_or_digit(at.c))
		return false;
	if (!at.before)
		return !is_bad_start(at.c);
	return !utf8_is_upper(at.c) || !utf8_is_upper(at.before) || utf8_is_lower(at.after);
}

static bool fits(struct letter at, enum case_style style)
{
	switch (style) {
	case CASE_UPPER_FIRST:
		return at.before || !utf8_is_lower(at.c);
	case CASE_LOWER_FIRST:
		return at.before || !utf8_is_upper(at.c);
	case CASE_LOWER:
		return !utf8_is_upper(at.c);
	case CASE_UPPER:
		return !utf8_is_lower(at.c);
	case CASE_START:
		if (!at.before || utf8_is_space(at.before))
			return !utf8_is_lower(at.c);
		return !utf8_is_upper(at.c) || !utf8_is_lower(at.before);
	case CASE_CAMEL:
		return fits_humps(at, utf8_is_upper);
	case CASE_PASCAL:
		return fits_humps(at, utf8_is_lower);
	case CASE_KEBAB:
		return fits_joined_words(at, '-');
	default:
		return fits_joined_words(at, '_');
	}
}

/* Removes a quotation from the start of `*rest`. An apostrophe within a word opens none. */
static bool eat_quotation(struct span *rest, int32_t before)
{
	char quote = rest->p[0];
	const char *close;

	if (quote != '`' && quote != '"' && (quote != '\'' || utf8_is_word(before)))
		return false;
	close = span_find_byte(span_skip(*rest, 1), quote);
	if (close)
		*rest = span_between(close + 1, span_end(*rest));
	return close != NULL;
}

struct span case_fault(struct span text, enum case_style style)
{
	struct letter at = { 0 };

	while (text.n) {
		const char *start = text.p;
		struct span ahead;

		at.before = at.c;
		if (eat_quotation(&text, at.before)) {
			at.c = '"';
			continue;
		}
		at.c = utf8_next(&text);
		ahead = text;
		at.after = ahead.n ? utf8_next(&ahead) : 0;
		if (!fits(at, style))
			return span_between(start, text.p);
		if (style == CASE_UPPER_FIRST || style == CASE_LOWER_FIRST)
			break;
	}
	return NO_SPAN;
}

bool case_applies(struct span text)
{
	int32_t c = text.n ? utf8_next(&text) : 0;

	return utf8_is_upper(c) || utf8_is_lower(c);
}

bool case_is_name(struct span word)
{
	word = span_trim_end_of(word, SPAN(".,;:!?"));
	/* A lone capital is a name, as in "C compiler", unless it is the article. */
	if (word.n == 1)
		return word.p[0] > 'A' && word.p[0] <= 'Z';
	if (word.n)
		utf8_next(&word);
	while (word.n) {
		int32_t c = utf8_next(&word);

		if (utf8_is_upper(c) || (c < 0x80 && (ascii_is_digit((char)c) ||
						      span_find_byte(SPAN("_(/.:+#=<@"), (char)c))))
			return true;
	}
	return false;
}

void case_offer_edit(struct rule_run *run, struct span text, struct span fault,
		     enum case_style style)
{
	struct span rest = span_between(fault.p, span_end(text)), word, letter = fault;
	int32_t c = utf8_next(&letter);
	struct buf other = { 0 };

	span_next_word(&rest, &word);
	if (style == CASE_UPPER || style > CASE_START || case_is_name(word) ||
	    (fault.p > text.p && !ascii_is_space(fault.p[-1])))
		return;
	/* A hyphen often joins the name of a command or a package, which is all small letters. */
	if (utf8_is_lower(c) && span_find_byte(span_skip(word, SPAN("re-").n), '-'))
		return;
	utf8_put(&other, utf8_other_case(c));
	rule_edit(run, fault, buf_span(&other));
	buf_release(&other);
}
