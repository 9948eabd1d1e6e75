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
			    map_find(entries, finding_key(&key, *verdict, finding)) &&
			    policy_may_excuse(&outcome->inputs->policy, NULL, finding->name))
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

static void add_lines(struct buf *text, struct span lines)
{
	struct span line;

	while (span_next_line(&lines, &line))
		buf_format(text, "%.*s\n", SPAN_ARG(span_trim_end(line)));
}

/* An entry that is dropped has no `line`. What people wrote about it stays. */
static void add_commented(struct buf *text, const char *line,
			  const struct baseline_comments *comments)
{
	struct span beside = comments ? comments->beside : NO_SPAN;

	if (comments)
		add_lines(text, comments->above);
	if (line || beside.n)
		buf_format(text, "%s%s%.*s\n", line ? line : "", line && beside.n ? " " : "",
			   SPAN_ARG(beside));
}

static struct span format(struct arena *arena, const struct map *entries, const struct map *old,
			  const struct baseline_frame *frame)
{
	struct map all = { .arena = arena };
	const struct map_entry *sorted;
	struct buf text = { 0 };

	VEC_EACH(entry, *entries)
		map_put(&all, entry->key);
	VEC_EACH(entry, *old)
		if (entry->value)
			map_put(&all, entry->key)->value = entry->value;
	add_commented(&text, arena_format(arena, BASELINE_HEADER " %d", BASELINE_VERSION),
		      &frame->header);
	add_lines(&text, frame->top);
	sorted = map_by_count(&all);
	for (size_t i = 0; i < all.n; i++)
		add_commented(&text, map_find(entries, sorted[i].key) ? sorted[i].key.p : NULL,
			      sorted[i].value);
	add_lines(&text, frame->bottom);
	return buf_finish(&text, arena);
}

static int rewrite(struct outcome *outcome, struct map *entries, const char *path,
		   struct arena *arena, struct error *err)
{
	struct map old = { .arena = arena };
	struct baseline_frame frame;
	struct span existing = NO_SPAN;
	struct buf key = { 0 };

	if (file_lock(arena, path, err) < 0)
		return -1;
	if (file_read(arena, path, BASELINE_SIZE_LIMIT, &existing, err) < 0 ||
	    baseline_parse(&old, &frame, existing, path, err) < 0)
		return error_prefix(err, "will not replace the file: ");
	keep_entries_outside(outcome, &old, entries);
	VEC_EACH(verdict, outcome->verdicts)
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			if ((finding_state(finding) == FINDING_OPEN ||
			     finding_state(finding) == FINDING_BASELINED) &&
			    policy_may_excuse(&outcome->inputs->policy, NULL, finding->name))
				map_put(entries, finding_key(&key, *verdict, finding));
	buf_release(&key);
	return file_write(path, format(arena, entries, &old, &frame), 0, err);
}

int baseline_write(struct outcome *outcome, const char *path, struct error *err)
{
	struct map entries = { .arena = outcome->arena };
	struct arena locked = { 0 };
	int status = rewrite(outcome, &entries, path, &locked, err);

	arena_release(&locked);
	if (status < 0)
		return -1;
	baseline_apply(outcome, &entries);
	VEC_PUSH(outcome->notes,
		 arena_format(outcome->arena, "Wrote %zu finding%s to the baseline %s.", entries.n,
			      plural(entries.n), path));
	return 0;
}
