#include "commitgate/commit/trailers.h"

#define DECLARATION ", hereby add my Signed-off-by to this commit:"

/* Removes `phrase` from the start of `*rest`, forgiving letter case and stray spaces. */
static bool eat_phrase(struct span *rest, struct span phrase)
{
	struct span word;

	while (span_next_word(&phrase, &word)) {
		*rest = span_trim_start(*rest);
		if (!span_eat_nocase(rest, word))
			return false;
	}
	return true;
}

static bool eat_person(struct span *rest, struct identity *person)
{
	enum {
		LONGEST = 600
	};
	struct span after = identity_parse(span_take(*rest, LONGEST), person);

	if (!person->name.n || !person->email.n)
		return false;
	*rest = span_between(after.p, span_end(*rest));
	return true;
}

/* Reads the sentence that starts `text`. It may have been wrapped, but it ends with its line. */
static bool parse_sentence(struct span text, struct remediation *remediation)
{
	struct span behalf = text, line;

	remediation->third_party = eat_phrase(&behalf, SPAN("On behalf of"));
	if (remediation->third_party) {
		text = behalf;
		if (!eat_person(&text, &remediation->author) || !eat_phrase(&text, SPAN(",")))
			return false;
	}
	if (!eat_phrase(&text, SPAN("I,")) || !eat_person(&text, &remediation->signer) ||
	    !eat_phrase(&text, SPAN(DECLARATION)))
		return false;
	if (!remediation->third_party)
		remediation->author = remediation->signer;
	text = span_trim_start(text);
	if (!span_next_line(&text, &line))
		return false;
	remediation->target = span_trim(line);
	return span_while(remediation->target, ascii_is_hex).n == remediation->target.n;
}

bool remediation_next(struct span *text, struct remediation *remediation)
{
	const char *bracket;

	/* Few lines hold an address, and searching for one is quicker than reading each line. */
	while ((bracket = span_find_byte(*text, '<'))) {
		struct span line = span_line_at(*text, bracket);
		bool found = parse_sentence(span_between(line.p, span_end(*text)), remediation);

		*text = span_between(found ? span_end(remediation->target) : span_end(line),
				     span_end(*text));
		if (found)
			return true;
	}
	return false;
}

const char *remediation_format(struct arena *arena, struct identity author, const char *id)
{
	return arena_format(arena, "I, %s" DECLARATION " %s", identity_format(arena, author), id);
}
