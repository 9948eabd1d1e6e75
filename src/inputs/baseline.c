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

static const char *parse_header(struct span line)
{
	struct span word = NO_SPAN, number = NO_SPAN;
	uint64_t version;

	span_next_word(&line, &word);
	span_next_word(&line, &number);
	if (!span_equal_nocase(word, SPAN(BASELINE_HEADER)) || !span_to_number(number, &version) ||
	    span_trim(line).n)
		return "this is not a baseline: UTF-8 text, with LF or CRLF line ends, whose first "
		       "line is '" BASELINE_HEADER " 1'";
	return version == BASELINE_VERSION
		       ? NULL
		       : "this version of the baseline format needs a newer commitgate";
}

static const char *parse_entry(struct map *entries, struct buf *key, struct span line,
			       struct baseline_comments comments)
{
	struct span id, rule, code;
	struct baseline_comments *kept;
	struct map_entry *entry;

	if (!span_next_word(&line, &id) || !oid_parse(&(struct oid){ 0 }, id) ||
	    !span_next_word(&line, &rule) || !span_next_word(&line, &code) || span_trim(line).n)
		return "expected a full commit id, a rule and a code";
	entry = map_put(entries, baseline_key(key, id, rule, code));
	if (!comments.above.n && !comments.beside.n)
		return NULL;
	/* Where an entry is repeated, as after a merge, the comments of both copies are kept. */
	if ((kept = entry->value))
		comments.above =
			span_of(arena_format(entries->arena, "%.*s%.*s%s%.*s",
					     SPAN_ARG(kept->above), SPAN_ARG(kept->beside),
					     kept->beside.n ? "\n" : "", SPAN_ARG(comments.above)));
	entry->value = kept = ARENA_NEW(entries->arena, struct baseline_comments);
	*kept = comments;
	return NULL;
}

int baseline_parse(struct map *entries, struct baseline_frame *frame, struct span text,
		   const char *name, struct error *err)
{
	struct span rest = span_without_bom(text), line;
	struct baseline_frame found = { 0 };
	const char *problem = NULL, *above = rest.p;
	size_t number = 0, items = 0;
	struct buf key = { 0 };

	for (; !problem && span_next_line(&rest, &line); number++) {
		const char *hash = span_find_byte(line, '#');
		struct span content = hash ? span_between(line.p, hash) : line;
		struct baseline_comments comments = { span_between(above, line.p),
						      span_trim_end(span_skip(line, content.n)) };

		if (!span_trim(content).n)
			continue;
		above = rest.p;
		if (++items == 1) {
			found.header = comments;
			problem = parse_header(content);
			continue;
		}
		if (items == 2) {
			found.top = comments.above;
			comments.above = NO_SPAN;
		}
		problem = parse_entry(entries, &key, content, comments);
	}
	*(items > 1 ? &found.bottom : &found.top) =
		text.n ? span_between(above, span_end(text)) : NO_SPAN;
	if (frame)
		*frame = found;
	buf_release(&key);
	return problem ? error_set(err, "invalid-baseline", "%s:%zu: %s", name, number, problem)
		       : 0;
}
