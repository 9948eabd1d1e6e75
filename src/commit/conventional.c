#include "commitgate/base/utf8.h"
#include "commitgate/commit/title.h"

#define FULL_WIDTH_COLON SPAN("\uff1a")

static size_t word_length(struct span text)
{
	size_t n = 0;

	while (n < text.n) {
		struct span rest = span_skip(text, n);

		if (ascii_is_alnum(text.p[n]) || (n && text.p[n] == '-'))
			n++;
		else if (text.p[n] != ' ' && text.p[n] != ':' && utf8_is_word(utf8_next(&rest)))
			n = text.n - rest.n;
		else
			break;
	}
	return n;
}

static struct conventional broken(struct conventional header, struct span at, const char *problem,
				  const char *correction)
{
	header.problem = problem;
	header.problem_at = at;
	header.correction = correction;
	return header;
}

/* The scope ends at the parenthesis before the colon, so that it may hold others. */
static const char *scope_end(struct span rest)
{
	for (size_t i = 0; i < rest.n; i++) {
		struct span here = span_skip(rest, i);

		if (span_starts(here, SPAN("):")) || span_starts(here, SPAN(")!:")))
			return here.p;
	}
	return span_find_byte(rest, ')');
}

/* Reads what follows the type and the scope. */
static struct conventional parse_from_colon(struct conventional header, struct span text,
					    struct span rest)
{
	struct span ahead;

	if (span_starts(rest, SPAN("!")))
		header.mark = span_take(rest, 1);
	rest = span_skip(rest, header.mark.n);
	ahead = span_trim_start(rest);
	if (ahead.n < rest.n && span_starts(ahead, SPAN(":")))
		return broken(header, span_between(rest.p, ahead.p),
			      "there is a space before the colon", "");
	if (span_starts(rest, FULL_WIDTH_COLON))
		return broken(header, span_take(rest, FULL_WIDTH_COLON.n),
			      "the colon is a full-width one", ":");
	if (!span_eat(&rest, SPAN(":"))) {
		if (header.scope.p)
			return broken(header, span_take(rest, 0),
				      "there is no colon after the scope",
				      span_starts(rest, SPAN(" ")) ? ":" : NULL);
		return broken(header, text, "the title does not start with a type and a colon",
			      NULL);
	}
	header.has_colon = !rest.n || rest.p[0] == ' ';
	if (!rest.n)
		return broken(header, rest, "there is no description after the colon", NULL);
	if (rest.p[0] != ' ')
		return broken(header, span_take(rest, 0), "there is no space after the colon",
			      rest.p[0] == ':' ? NULL : " ");
	header.description = span_trim(rest);
	return header;
}

struct conventional conventional_parse_typed(struct span text, size_t type_length)
{
	struct conventional header = { .type = span_take(text, type_length) };
	struct span rest = span_skip(text, type_length), ahead = span_trim_start(rest);
	const char *close;

	if (!header.type.n)
		return broken(header, text, "the title does not start with a type", NULL);
	if (ahead.n < rest.n && span_starts(ahead, SPAN("(")) &&
	    (span_find(ahead, SPAN("):")) || span_find(ahead, SPAN(")!:"))))
		return broken(header, span_between(rest.p, ahead.p),
			      "there is a space before the scope", "");
	if (span_starts(rest, SPAN("!(")))
		return broken(header, span_take(rest, 1), "the '!' belongs after the scope", NULL);
	if (span_starts(rest, SPAN("("))) {
		if (!(close = scope_end(rest)))
			return broken(header, rest, "the scope has no closing parenthesis", NULL);
		header.scope = span_between(rest.p + 1, close);
		rest = span_between(close + 1, span_end(rest));
	}
	return parse_from_colon(header, text, rest);
}

struct conventional conventional_parse(struct span text)
{
	return conventional_parse_typed(text, word_length(text));
}
