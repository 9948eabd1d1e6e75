#include "commitgate/inputs/baseline.h"

#include "commitgate/repo/oid.h"

struct span baseline_key(struct buf *key, struct span id, struct span rule, struct span code)
{
	key->n = 0;
	buf_format(key, "%.*s %.*s %.*s", SPAN_ARG(id), SPAN_ARG(rule), SPAN_ARG(code));
	for (size_t i = 0; i < key->n; i++)
		key->p[i] = ascii_lower(key->p[i]);
	return buf_span(key);
}

static const char *parse_line(struct map *entries, struct buf *key, struct span line,
			      bool *has_header)
{
	struct span first, second, code, extra;
	uint64_t version;
	struct oid id;

	if (!span_next_word(&line, &first) || first.p[0] == '#')
		return NULL;
	span_next_word(&line, &second);
	if (!*has_header) {
		*has_header = true;
		if (!span_equal_nocase(first, SPAN(BASELINE_HEADER)) ||
		    !span_to_number(second, &version) || span_trim(line).n)
			return "this is not a baseline: UTF-8 text, with LF or CRLF line ends, "
			       "whose first line is '" BASELINE_HEADER " 1'";
		return version == BASELINE_VERSION
			       ? NULL
			       : "this version of the baseline format needs a newer commitgate";
	}
	if (!oid_parse(&id, first) || !span_next_word(&line, &code) ||
	    (span_next_word(&line, &extra) && extra.p[0] != '#'))
		return "expected a full commit id, a rule and a code";
	map_put(entries, baseline_key(key, first, second, code));
	return NULL;
}

int baseline_parse(struct map *entries, struct span text, const char *name, struct error *err)
{
	const char *problem = NULL;
	struct buf key = { 0 };
	bool has_header = false;
	struct span line;
	size_t number = 0;

	for (text = span_without_bom(text); !problem && span_next_line(&text, &line); number++)
		problem = parse_line(entries, &key, line, &has_header);
	buf_release(&key);
	return problem ? error_set(err, "invalid-baseline", "%s:%zu: %s", name, number, problem)
		       : 0;
}
