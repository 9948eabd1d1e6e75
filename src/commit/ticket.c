#include "commitgate/commit/ticket.h"

static bool is_key_byte(char c)
{
	return (c >= 'A' && c <= 'Z') || ascii_is_digit(c);
}

/* The number at the start of `text`, unless it is part of a word or a version. */
static struct span number_at(struct span text)
{
	struct span number = span_while(text, ascii_is_digit), after = span_skip(text, number.n);

	if (!number.n || (after.n && (ascii_is_alpha(after.p[0]) || after.p[0] == '.')))
		return NO_SPAN;
	return number;
}

static struct span key_at(struct span text)
{
	static const char *const standards[] = { "UTF", "SHA", "ISO",  "RFC", "CVE",
						 "PEP", "TLS", "HTTP", "X86", NULL };
	struct span project = span_while(text, is_key_byte), rest = span_skip(text, project.n),
		    number;

	if (project.n < 2 || ascii_is_digit(project.p[0]) || span_index(project, standards) >= 0 ||
	    !span_eat(&rest, SPAN("-")) || !(number = number_at(rest)).p)
		return NO_SPAN;
	return span_between(text.p, span_end(number));
}

/* GitHub and GitLab name a branch for an issue "12-its-title". */
static struct span issue_at(struct span text, bool starts_segment)
{
	static const char *const words[] = { "issue", "issues", "gh", "bug", NULL };
	struct span word = span_while(text, ascii_is_alpha), number = number_at(text), after;

	if (span_index(word, words) >= 0) {
		after = span_skip(text, word.n);
		return number_at(span_skip(after, after.n && !ascii_is_digit(after.p[0]) ? 1 : 0));
	}
	after = span_skip(text, number.n);
	if (!number.p || !starts_segment || number.p[0] == '0' || after.n < 2 ||
	    after.p[0] == '/' || !ascii_is_alpha(after.p[1]))
		return NO_SPAN;
	return number;
}

struct span ticket_in_branch(struct span name)
{
	struct span issue = NO_SPAN;

	for (size_t i = 0; i < name.n; i++) {
		struct span here = span_skip(name, i), key;

		if (i && ascii_is_alnum(name.p[i - 1]))
			continue;
		if ((key = key_at(here)).p)
			return key;
		if (!issue.p)
			issue = issue_at(here, !i || name.p[i - 1] == '/' || name.p[i - 1] == '#');
	}
	return issue;
}

bool ticket_is_named(struct span text, struct span ticket)
{
	bool is_number = span_while(ticket, ascii_is_digit).n == ticket.n;

	for (size_t i = 0; i + ticket.n <= text.n; i++) {
		struct span before = span_take(text, i), after = span_skip(text, i);

		if (!span_eat_nocase(&after, ticket) || (after.n && ascii_is_alnum(after.p[0])))
			continue;
		if (!is_number &&
		    (!i || !ascii_is_alnum(ticket.p[0]) || !ascii_is_alnum(text.p[i - 1])))
			return true;
		if (is_number && (span_ends(before, SPAN("issues/")) ||
				  (span_ends(before, SPAN("#")) && !span_ends(before, SPAN("&#")))))
			return true;
	}
	return false;
}
