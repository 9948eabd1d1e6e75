/* A baseline is a header line, then one sorted line for each finding: commit id, rule and code. */
#include "commitgate/base/file.h"
#include "steps.h"

#define HEADER "commitgate-baseline"
#define EXCUSE "In the baseline."
enum {
	VERSION = 1
};

static struct span entry_key(struct buf *key, struct span id, struct span rule, struct span code)
{
	key->n = 0;
	buf_format(key, "%.*s %.*s %.*s", SPAN_ARG(id), SPAN_ARG(rule), SPAN_ARG(code));
	for (size_t i = 0; i < key->n; i++)
		key->p[i] = ascii_lower(key->p[i]);
	return buf_span(key);
}

static struct span finding_key(struct buf *key, const struct verdict *verdict,
			       const struct finding *finding)
{
	return entry_key(key, span_of(oid_hex(&verdict->id).text), span_of(finding->name),
			 span_of(finding->code));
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
		if (!span_equal_nocase(first, SPAN(HEADER)) || !span_to_number(second, &version) ||
		    span_trim(line).n)
			return "this is not a baseline: UTF-8 text, with LF or CRLF line ends, "
			       "whose first line is '" HEADER " 1'";
		return version == VERSION
			       ? NULL
			       : "this version of the baseline format needs a newer commitgate";
	}
	if (!oid_parse(&id, first) || !span_next_word(&line, &code) ||
	    (span_next_word(&line, &extra) && extra.p[0] != '#'))
		return "expected a full commit id, a rule and a code";
	map_put(entries, entry_key(key, first, second, code));
	return NULL;
}

static int parse(struct map *entries, struct span text, const char *name, struct error *err)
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

static void excuse_listed(struct outcome *outcome, const struct map *entries)
{
	struct buf key = { 0 };

	VEC_EACH(verdict, outcome->verdicts) {
		for (struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next) {
			if (finding->state == FINDING_OPEN &&
			    map_find(entries, finding_key(&key, *verdict, finding))) {
				finding->state = FINDING_BASELINED;
				finding->excuse = EXCUSE;
			}
		}
	}
	buf_release(&key);
}

int baseline_apply(struct outcome *outcome, struct span text, const char *name, struct error *err)
{
	struct map entries = { .arena = outcome->arena };

	if (parse(&entries, text, name, err) < 0)
		return -1;
	excuse_listed(outcome, &entries);
	return 0;
}

/* This run knows nothing of commits outside its range, so their entries stay. */
static void keep_entries_outside(const struct outcome *outcome, const struct map *old,
				 struct map *entries)
{
	struct map judged = { .arena = outcome->arena };

	for (size_t i = 0; old->n && i < outcome->verdicts.n; i++)
		map_put(&judged, oid_bytes(&outcome->verdicts.at[i]->id));
	VEC_EACH(entry, *old) {
		struct oid id = oid_from_hex(entry->key);

		if (!map_find(&judged, oid_bytes(&id)))
			map_put(entries, entry->key);
	}
}

int baseline_write(struct outcome *outcome, const char *path, struct error *err)
{
	struct map old = { .arena = outcome->arena }, entries = old;
	struct span existing = NO_SPAN;
	const struct map_entry *sorted;
	struct buf text = { 0 };
	int status;

	if (file_read(outcome->arena, path, BASELINE_SIZE_LIMIT, &existing, err) < 0 ||
	    parse(&old, existing, path, err) < 0)
		return error_prefix(err, "will not replace the file: ");
	keep_entries_outside(outcome, &old, &entries);
	VEC_EACH(verdict, outcome->verdicts)
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			if (finding->state == FINDING_OPEN || finding->state == FINDING_BASELINED)
				map_put(&entries, finding_key(&text, *verdict, finding));

	text.n = 0;
	buf_format(&text, HEADER " %d\n", VERSION);
	sorted = map_by_count(&entries);
	for (size_t i = 0; i < entries.n; i++)
		buf_format(&text, "%s\n", sorted[i].key.p);
	status = file_write(path, buf_span(&text), 0, err);
	buf_release(&text);
	if (status < 0)
		return -1;
	excuse_listed(outcome, &entries);
	VEC_PUSH(outcome->notes,
		 arena_format(outcome->arena, "Wrote %zu finding%s to the baseline %s.", entries.n,
			      plural(entries.n), path));
	return 0;
}
