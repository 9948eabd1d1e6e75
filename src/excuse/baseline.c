#include "commitgate/base/file.h"
#include "commitgate/excuse/excuse.h"

static struct span finding_key(struct buf *key, const struct verdict *verdict,
			       const struct finding *finding)
{
	return baseline_key(key, span_of(oid_hex(&verdict->id).text), span_of(finding->name),
			    span_of(finding->code));
}

void baseline_apply(struct outcome *outcome, const struct map *entries)
{
	static const struct excuse listed = { .state = FINDING_BASELINED,
					      .reason = "In the baseline." };
	struct buf key = { 0 };

	VEC_EACH(verdict, outcome->verdicts) {
		for (struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next) {
			if (finding_state(finding) == FINDING_OPEN &&
			    map_find(entries, finding_key(&key, *verdict, finding)))
				finding->excuse = &listed;
		}
	}
	buf_release(&key);
}

/* This run knows nothing of commits outside its range, so their entries stay. */
static void keep_entries_outside(const struct outcome *outcome, const struct map *old,
				 struct map *entries)
{
	struct map judged = { .arena = outcome->arena };

	for (size_t i = 0; old->n && i < outcome->verdicts.n; i++)
		map_put(&judged, oid_bytes(&outcome->verdicts.at[i]->id));
	VEC_EACH(entry, *old) {
		struct oid id = oid_from_hex(span_while(entry->key, ascii_is_hex));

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
	    baseline_parse(&old, existing, path, err) < 0)
		return error_prefix(err, "will not replace the file: ");
	keep_entries_outside(outcome, &old, &entries);
	VEC_EACH(verdict, outcome->verdicts)
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			if (finding_state(finding) == FINDING_OPEN ||
			    finding_state(finding) == FINDING_BASELINED)
				map_put(&entries, finding_key(&text, *verdict, finding));

	text.n = 0;
	buf_format(&text, BASELINE_HEADER " %d\n", BASELINE_VERSION);
	sorted = map_by_count(&entries);
	for (size_t i = 0; i < entries.n; i++)
		buf_format(&text, "%s\n", sorted[i].key.p);
	status = file_write(path, buf_span(&text), 0, err);
	buf_release(&text);
	if (status < 0)
		return -1;
	baseline_apply(outcome, &entries);
	VEC_PUSH(outcome->notes,
		 arena_format(outcome->arena, "Wrote %zu finding%s to the baseline %s.", entries.n,
			      plural(entries.n), path));
	return 0;
}
