#include "commitgate/select/ref_line.h"

static struct span last_field(struct span *rest)
{
	struct span text = span_trim_end(*rest);
	const char *space = span_find_last_byte(text, ' ');

	*rest = space ? span_between(text.p, space) : SPAN("");
	return space ? span_between(space + 1, span_end(text)) : text;
}

bool ref_line_parse_push(struct ref_line *parsed, struct span line)
{
	if (!oid_parse(&parsed->old, last_field(&line)))
		return false;
	parsed->ref = last_field(&line);
	if (!oid_parse(&parsed->new, last_field(&line)))
		return false;
	parsed->local = line;
	/* With CR for line ends, this field would hold all lines but the last. */
	return line.n > 0 && !span_find_byte(line, '\r');
}

bool ref_line_parse_receive(struct ref_line *parsed, struct span line)
{
	parsed->ref = last_field(&line);
	return oid_parse(&parsed->new, last_field(&line)) &&
	       oid_parse(&parsed->old, last_field(&line)) && !span_trim(line).n;
}
