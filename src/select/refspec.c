#include "refspec.h"

struct refspec refspec_parse(struct span text)
{
	const char *colon;

	span_eat(&text, SPAN("+"));
	if (!(colon = span_find_last_byte(text, ':')))
		return (struct refspec){ text, text };
	return (struct refspec){ span_between(text.p, colon),
				 span_between(colon + 1, span_end(text)) };
}

const char *refspec_map(struct arena *arena, struct span from, struct span to, const char *name)
{
	struct span middle = span_of(name), start = NO_SPAN;

	if (!span_find_byte(from, '*'))
		return span_equal(from, middle) ? arena_copy(arena, to).p : NULL;
	span_next(&from, '*', &start);
	if (!span_eat(&middle, start) || !span_eat_end(&middle, from) ||
	    !span_next(&to, '*', &start))
		return NULL;
	return arena_format(arena, "%.*s%.*s%.*s", SPAN_ARG(start), SPAN_ARG(middle), SPAN_ARG(to));
}
