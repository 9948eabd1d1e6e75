#include "commitgate/commit/title.h"

static bool is_type_byte(char c)
{
	return ascii_is_alnum(c) || c == '_';
}

static struct conventional broken(struct conventional header, struct span at, const char *problem)
{
	header.problem = problem;
	header.problem_at = at;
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

struct conventional conventional_parse(struct span subject)
{
	struct conventional header = { .type = span_while(subject, is_type_byte) };
	struct span rest = span_skip(subject, header.type.n), ahead = span_trim_start(rest);
	const char *close;

	if (!header.type.n)
		return broken(header, subject, "the title does not start with a type");
	if (ahead.n < rest.n && span_starts(ahead, SPAN("(")) && span_find(ahead, SPAN("):")))
		return broken(header, span_between(rest.p, ahead.p),
			      "there is a space before the scope");
	if (span_starts(rest, SPAN("!(")))
		return broken(header, span_take(rest, 1), "the '!' belongs after the scope");
	if (span_starts(rest, SPAN("("))) {
		if (!(close = scope_end(rest)))
			return broken(header, rest, "the scope has no closing parenthesis");
		header.scope = span_between(rest.p + 1, close);
		rest = span_between(close + 1, span_end(rest));
	}
	header.breaking = span_eat(&rest, SPAN("!"));
	ahead = span_trim_start(rest);
	if (ahead.n < rest.n && span_starts(ahead, SPAN(":")))
		return broken(header, span_between(rest.p, ahead.p),
			      "there is a space before the colon");
	if (span_starts(rest, SPAN("\uff1a")))
		return broken(header, span_take(rest, SPAN("\uff1a").n),
			      "the colon is a full-width one");
	if (!span_eat(&rest, SPAN(":")))
		return header.scope.p ? broken(header, span_take(rest, 0),
					       "there is no colon after the scope")
				      : broken(header, subject,
					       "the title does not start with a type and a colon");
	if (!rest.n)
		return broken(header, rest, "there is no description after the colon");
	if (rest.p[0] != ' ')
		return broken(header, span_take(rest, 0), "there is no space after the colon");
	header.description = span_trim(rest);
	return header;
}
