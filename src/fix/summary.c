/* Tells the user all that a plan changes, and all that it leaves behind. */
#include "private.h"

enum {
	MOST_NAMED = 10
};

/* Things of one kind, for a note that names the first few. */
struct listing {
	struct buf names;
	size_t count;
};

static void list(struct listing *listing, const char *name)
{
	if (listing->count++ < MOST_NAMED)
		buf_join(&listing->names, ", ", span_of(name));
}

static void note_listing(struct outcome *outcome, struct listing *listing, const char *text)
{
	if (listing->count > MOST_NAMED)
		buf_format(&listing->names, " and %zu more", listing->count - MOST_NAMED);
	if (listing->count)
		VEC_PUSH(outcome->notes, arena_format(outcome->arena, "%s: %.*s.", text,
						      SPAN_ARG(buf_span(&listing->names))));
	buf_release(&listing->names);
}

static void note_side_effects(struct outcome *outcome, const struct plan *plan)
{
	const struct topic *topic = &plan->rewrite->topic;
	struct listing unsigned_now = { 0 }, stale = { 0 }, following = { 0 }, frozen = { 0 };

	VEC_EACH(each, topic->commits) {
		const struct topic_commit *commit = *each;
		struct oid_text id = oid_short(&commit->id);

		if (plan->entries[commit->index].frozen)
			list(&frozen, id.text);
		if (!commit->moves)
			continue;
		if (commit->signed_by == SIGNED_BY_FORGE)
			list(&unsigned_now, id.text);
		if (references_find_moved(topic, commit))
			list(topic_commit_is_editable(commit) ? &following : &stale, id.text);
	}
	note_listing(outcome, &unsigned_now,
		     "Only the forge could sign these again, so its signature is dropped");
	note_listing(outcome, &following,
		     "In these messages, the old ids will become the new ones");
	note_listing(outcome, &stale,
		     "These messages are not yours to change, and go on citing old ids");
	note_listing(outcome, &frozen,
		     "These get no edits, since each would only lead to another finding");
}

static int note_holders(struct outcome *outcome, const struct plan *plan, struct changes *changes,
			struct error *err)
{
	struct listing others = { 0 };
	struct holders holders;
	int status = rewrite_find_holders(plan->rewrite, &holders, err);

	changes->pushed_to = holders.pushed_to;
	changes->push = holders.push;
	if (holders.has_more)
		VEC_PUSH(outcome->notes,
			 arena_format(outcome->arena,
				      "%s has commits that this branch lacks. The push above goes "
				      "through only if the branch once had them.",
				      holders.pushed_to));
	VEC_EACH(name, holders.names)
		list(&others, *name);
	VEC_RELEASE(holders.names);
	note_listing(outcome, &others, "These refs are not moved, and keep the old commits");
	return status;
}

static void note_untyped(struct outcome *outcome, const struct plan *plan)
{
	struct listing wanted = { 0 };

	for (size_t i = outcome->verdicts.n; i-- > 0;)
		if (typing_is_wanted(plan, outcome->verdicts.at[i]))
			list(&wanted, oid_short(&outcome->verdicts.at[i]->id).text);
	note_listing(outcome, &wanted, "Without --dry-run, the editor would open for");
}

static void add_rewording(struct changes *changes, const struct topic_commit *commit,
			  struct arena *arena)
{
	struct commit now = { 0 };

	commit_set_message(&now, arena, commit->message);
	changes->rewordings.at[changes->rewordings.n++] = (struct rewording){
		.old = commit->id,
		.new = commit->new_id,
		.title = span_trim(now.title),
		.message = commit->message,
		.lines = lines_compare(arena, commit->commit.decoded, commit->message),
	};
}

static struct changes *list_changes(const struct plan *plan)
{
	const struct rewrite *rewrite = plan->rewrite;
	const struct topic *topic = &rewrite->topic;
	const struct topic_commit *tip = topic_find(topic, &topic->tip);
	struct changes *changes;

	if (!tip || !tip->moves)
		return NULL;
	changes = ARENA_NEW(rewrite->arena, struct changes);
	*changes = (struct changes){
		.rewordings.at = ARENA_ARRAY(rewrite->arena, struct rewording, topic->commits.n),
		.ref = rewrite->topic.ref,
		.dry_run = plan->options->dry_run,
		.old_tip = tip->id,
		.new_tip = tip->new_id,
		.undo = plan->options->dry_run ? NULL : rewrite_undo_command(rewrite),
	};
	VEC_EACH(commit, topic->commits) {
		if ((*commit)->message.p)
			add_rewording(changes, *commit, rewrite->arena);
		else if ((*commit)->moves)
			changes->carried++;
	}
	return changes;
}

int summary_add(struct outcome *outcome, const struct plan *plan, struct error *err)
{
	struct changes *changes = list_changes(plan);

	outcome->changes = changes;
	note_side_effects(outcome, plan);
	if (plan->options->dry_run)
		note_untyped(outcome, plan);
	if (changes)
		return note_holders(outcome, plan, changes, err);
	VEC_PUSH(outcome->notes, "No commit was changed.");
	return 0;
}
