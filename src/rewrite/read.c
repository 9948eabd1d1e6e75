/* Reads a topic from the repository. */
#include "commitgate/base/file.h"
#include "commitgate/select/select.h"
#include "private.h"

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
		topic_add(topic, *node);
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
