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
	*rest = identity_parse(*rest, person);
	return person->name.n && person->email.n;
}

static bool parse_line(struct span line, struct remediation *remediation)
{
	struct span behalf = line;

	remediation->third_party = eat_phrase(&behalf, SPAN("On behalf of"));
	if (remediation->third_party) {
		line = behalf;
		if (!eat_person(&line, &remediation->author) || !eat_phrase(&line, SPAN(",")))
			return false;
	}
	if (!eat_phrase(&line, SPAN("I,")) || !eat_person(&line, &remediation->signer) ||
	    !eat_phrase(&line, SPAN(DECLARATION)))
		return false;
	if (!remediation->third_party)
		remediation->author = remediation->signer;
	remediation->target = span_trim(line);
	return remediation->target.n &&
	       span_while(remediation->target, ascii_is_hex).n == remediation->target.n;
}

bool remediation_next(struct span *text, struct remediation *remediation)
{
	const char *bracket;

	/*
	 * Few lines hold an address, and searching for one is far quicker than reading each line.
	 */
	while ((bracket = span_find_byte(*text, '<'))) {
		struct span line = span_line_at(*text, bracket);

		*text = span_between(span_end(line), span_end(*text));
		if (line.n > sizeof(DECLARATION) && parse_line(line, remediation))
			return true;
	}
	return false;
}

const char *remediation_format(struct arena *arena, struct identity author, const char *id)
{
	return arena_format(arena, "I, %s" DECLARATION " %s", identity_format(arena, author), id);
}
