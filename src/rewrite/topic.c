#include "commitgate/base/file.h"
#include "commitgate/commit/title.h"
#include "commitgate/select/select.h"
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

static int keep_commit(void *context, const struct walk_visit *visit, void **result,
		       struct error *err)
{
	struct arena *arena = context;
	struct topic_commit *kept = ARENA_NEW(arena, struct topic_commit);
	struct span object = arena_copy(arena, visit->object->data);

	if (visit->object->size > COMMIT_SIZE_LIMIT)
		return file_too_large(oid_hex(visit->id).text, COMMIT_SIZE_LIMIT, err);
	kept->id = *visit->id;
	commit_header_parse(&kept->header, object);
	commit_parse(&kept->commit, arena, object, &kept->header);
	kept->subject = message_subject(arena, kept->commit.message);
	*result = kept;
	return 0;
}

static void add_commit(struct topic *topic, const struct walk_node *node)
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

static void find_owners(struct topic *topic, const struct mailmap *mailmap)
{
	struct arena scratch = { 0 };

	for (size_t i = 0; topic->user.email.n && i < topic->commits.n; i++) {
		struct topic_commit *commit = topic->commits.at[i];

		commit->is_own =
			identity_same_person(mailmap, &scratch, topic->user, commit->commit.author);
		commit->committed_by_user = identity_same_person(mailmap, &scratch, topic->user,
								 commit->commit.committer);
		arena_reset(&scratch);
	}
	arena_release(&scratch);
}

const char *topic_find_ref(struct repo *repo, const struct proposal *proposal, struct arena *arena,
			   struct oid *tip)
{
	const char *current = repo_current_branch(repo), *ref;
	struct error ignored;

	if (proposal->branch) {
		ref = arena_format(arena, "refs/heads/%s", proposal->branch);
		if (repo_ref(repo, ref, tip) && oid_equal(tip, &proposal->tip))
			return ref;
	}
	ref = current ? arena_format(arena, "refs/heads/%s", current) : "HEAD";
	if (!repo_ref(repo, ref, tip) ||
	    range_reaches(repo, &(struct oid_list){ .at = tip, .n = 1 }, &proposal->tip,
			  &ignored) != 1)
		return NULL;
	return ref;
}

/* The arena owns the copy, which must not grow. */
static struct oid_list copy_list(struct arena *arena, const struct oid_list *list)
{
	struct oid_list copy = { .at = ARENA_ARRAY(arena, struct oid, list->n) };

	VEC_EACH(id, *list)
		copy.at[copy.n++] = *id;
	return copy;
}

/* The local default branch counts too, for any other branch: it is their base. */
static int add_landed(const struct topic *topic, const struct selection *selection,
		      struct oid_list *landed, struct error *err)
{
	const char *name = selection->receiver.default_branch;
	const char *ref = name ? arena_format(topic->arena, "refs/heads/%s", name) : NULL;
	struct oid tip;

	if (topic->ref && ref && strcmp(ref, topic->ref) != 0 && repo_ref(topic->repo, ref, &tip))
		VEC_PUSH(*landed, tip);
	return select_published(selection, topic->repo, landed, err);
}

static int read_commits(struct topic *topic, const struct range *range, struct error *err)
{
	struct walk_plan plan = { .visit = keep_commit, .context = topic->arena, .jobs = 1 };
	struct node_order order = { 0 };
	struct walk walk;
	int status = walk_run(&walk, topic->repo, range, &plan, err);

	if (!status)
		order_parents_first(&walk, &order);
	topic->commits.at = ARENA_ARRAY(topic->arena, struct topic_commit *, order.n);
	VEC_EACH(node, order)
		add_commit(topic, *node);
	topic->boundary = copy_list(topic->arena, &walk.boundary);
	VEC_RELEASE(order);
	walk_release(&walk);
	return status;
}

int topic_read(struct topic *topic, const struct outcome *outcome, struct error *err)
{
	struct range range = { 0 };
	int status = add_landed(topic, outcome->selection, &range.exclude, err);

	topic->by_id.arena = topic->by_short_id.arena = topic->arena;
	topic->landed = copy_list(topic->arena, &range.exclude);
	VEC_PUSH(range.include, topic->tip);
	oid_list_extend(&range.exclude, &outcome->selection->range.exclude);
	oid_list_unique(&range.exclude);
	if (!status)
		status = read_commits(topic, &range, err);
	range_release(&range);
	if (status < 0)
		return -1;
	find_owners(topic, &outcome->inputs->mailmap);
	return obstacles_find(topic, outcome, err);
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
