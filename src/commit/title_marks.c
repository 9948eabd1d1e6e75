/* What git and the forges add to a title when they fold commits together. */
#include "commitgate/commit/title.h"

enum {
	LONGEST_NUMBER = 10
};

bool title_eat_fixup(struct span *title)
{
	return span_eat(title, SPAN("fixup!")) || span_eat(title, SPAN("squash!")) ||
	       span_eat(title, SPAN("amend!"));
}

struct span title_eat_forge_prefix(struct span *title)
{
	struct span rest = *title, number;

	if (!span_eat(&rest, SPAN("Merged PR ")) && !span_eat(&rest, SPAN("Pull request #")))
		return NO_SPAN;
	number = span_take(span_while(rest, ascii_is_digit), LONGEST_NUMBER);
	rest = span_skip(rest, number.n);
	if (!number.n || !span_eat(&rest, SPAN(": ")))
		return NO_SPAN;
	*title = span_trim_start(rest);
	return number;
}

static bool is_project_byte(char c)
{
	return ascii_is_alnum(c) || c == '/' || c == '.' || c == '_' || c == '-';
}

/* Removes the bytes at the end of `*text` that pass `test`, and returns them. */
static struct span eat_last(struct span *text, bool (*test)(char c))
{
	const char *end = span_end(*text);

	while (text->n && test(text->p[text->n - 1]))
		text->n--;
	return span_between(span_end(*text), end);
}

struct span title_eat_forge_suffix(struct span *title)
{
	struct span rest = *title, number;

	if (!span_eat_end(&rest, SPAN(")")))
		return NO_SPAN;
	number = eat_last(&rest, ascii_is_digit);
	if (span_eat_end(&rest, SPAN("!")))
		eat_last(&rest, is_project_byte);
	else if (!span_eat_end(&rest, SPAN("pull request #")) && !span_eat_end(&rest, SPAN("#")))
		return NO_SPAN;
	if (!number.n || number.n > LONGEST_NUMBER || !span_eat_end(&rest, SPAN(" (")))
		return NO_SPAN;
	*title = span_trim_end(rest);
	return number;
}

bool title_is_remediation(struct span subject)
{
	span_eat(&subject, SPAN("Third-Party "));
	return span_starts_nocase(subject, SPAN("DCO Remediation Commit for "));
}

struct span squash_bullet(struct span line)
{
	return span_eat(&line, SPAN("* ")) ? span_trim(line) : NO_SPAN;
}
