#include "commitgate/commit/title.h"
#include "private.h"

enum {
	SHORTEST_CITATION = 7
};

/* The commits whose ids start alike. */
struct namesake {
	struct topic_commit *commit;
	struct namesake *next;
};

struct span message_first_paragraph(struct span message)
{
	struct span rest = span_trim_start(message), line;
	const char *start = rest.p, *end = rest.p;

	while (span_next_line(&rest, &line) && span_trim(line).n)
		end = span_end(span_trim_end(line));
	return span_between(start, end);
}

struct span message_subject(struct arena *arena, struct span message)
{
	struct span rest = message_first_paragraph(message), line;
	struct buf subject = { 0 };

	while (span_next_line(&rest, &line))
		buf_join(&subject, " ", span_trim_end(line));
	return buf_finish(&subject, arena);
}

struct span subject_after_fixups(struct span subject)
{
	while (title_eat_fixup(&subject))
		subject = span_trim_start(subject);
	return subject;
}

void topic_add(struct topic *topic, const struct walk_node *node)
{
	struct topic_commit *commit = node->result;
	struct namesake *namesake = ARENA_NEW(topic->arena, struct namesake);
	struct map_entry *entry =
		map_put(&topic->by_short_id,
			span_take(span_of(oid_hex(&node->id).text), SHORTEST_CITATION));

	*namesake = (struct namesake){ commit, entry->value };
	entry->value = namesake;
	map_put(&topic->by_id, oid_bytes(&commit->id))->value = commit;
	commit->parents = ARENA_ARRAY(topic->arena, struct topic_commit *, node->parent_count);
	for (size_t i = 0; i < node->parent_count; i++)
		commit->parents[i] = topic_find(topic, &node->parents[i]->id);
	commit->index = topic->commits.n;
	topic->commits.at[topic->commits.n++] = commit;
}

struct topic_commit *topic_find(const struct topic *topic, const struct oid *id)
{
	return map_get(&topic->by_id, oid_bytes(id));
}

struct topic_commit *topic_find_cited(const struct topic *topic, struct span hex)
{
	struct topic_commit *found = NULL;
	char key[SHORTEST_CITATION];

	if (hex.n < SHORTEST_CITATION)
		return NULL;
	for (size_t i = 0; i < sizeof(key); i++)
		key[i] = ascii_lower(hex.p[i]);
	for (const struct namesake *namesake =
		     map_get(&topic->by_short_id, (struct span){ key, sizeof(key) });
	     namesake; namesake = namesake->next) {
		if (!span_starts_nocase(span_of(oid_hex(&namesake->commit->id).text), hex))
			continue;
		if (found)
			return NULL;
		found = namesake->commit;
	}
	return found;
}

/* Git looks for the whole subject, then for an id, then for the start of a subject. */
struct topic_commit *topic_fixup_target(const struct topic *topic, const struct topic_commit *fixup)
{
	struct span wanted = subject_after_fixups(fixup->subject);
	struct topic_commit *cited = topic_find_cited(topic, wanted), *by_start = NULL;

	for (size_t i = 0; fixup->commit.is_fixup && wanted.n && i < fixup->index; i++) {
		struct topic_commit *earlier = topic->commits.at[i];

		if (span_equal(earlier->subject, wanted))
			return earlier;
		if (!by_start && span_starts(earlier->subject, wanted))
			by_start = earlier;
	}
	return fixup->commit.is_fixup && cited ? cited : by_start;
}

bool topic_commit_is_editable(const struct topic_commit *commit)
{
	/* Git hides what follows a NUL, so nobody could see what an edit did to it. */
	return commit->is_own && !commit->commit.has_nul;
}

struct span topic_commit_message(const struct topic_commit *commit)
{
	return commit->message.p ? commit->message : commit->commit.decoded;
}

size_t topic_mark_moves(struct topic *topic)
{
	size_t count = 0;

	VEC_EACH(each, topic->commits) {
		struct topic_commit *commit = *each;

		commit->moves = commit->message.p != NULL;
		for (size_t i = 0; i < commit->header.parent_count; i++)
			if (commit->parents[i] && commit->parents[i]->moves)
				commit->moves = true;
		if (commit->moves)
			count++;
	}
	return count;
}
