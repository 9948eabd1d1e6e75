#include "branches.h"

static int select_named(const struct selector *to, char *const *revisions, size_t count)
{
	const struct entry *entry = to->entry;

	if (select_revisions(to, revisions, count,
			     entry->whole_history || entry->kind == ENTRY_AUDIT) < 0 ||
	    (entry->since_tag && select_since_tag(to) < 0))
		return -1;
	return select_event_gate(to);
}

static int select_message(const struct selector *to)
{
	struct commit *message = ARENA_NEW(to->arena, struct commit);
	struct selection *selection = to->selection;
	const char *file = to->entry->message_file;

	selection->context = CONTEXT_COMMIT_MSG;
	selection->chosen_by = "message";
	selection->description = file ? file : "standard input";
	selection->message = message;
	selection->message_file = file;
	selection->pending = ARENA_NEW(to->arena, struct pending);
	VEC_PUSH(selection->proposals, (struct proposal){ 0 });
	if (pending_open(selection->pending, to->arena, to->err) < 0)
		return -1;
	return pending_commit(selection->pending, to->entry->text, file, message, to->err);
}

static int select_by_kind(const struct selector *to)
{
	static char head[] = "HEAD";
	const struct entry *entry = to->entry;

	switch (entry->kind) {
	case ENTRY_MESSAGE:
		return select_message(to);
	case ENTRY_PRE_PUSH:
		return select_pre_push(to);
	case ENTRY_PRE_RECEIVE:
		return select_pre_receive(to);
	case ENTRY_AUDIT:
		to->selection->context = CONTEXT_AUDIT;
		if (!entry->revision_count)
			return select_named(to, (char *const[]){ head }, 1);
		break;
	case ENTRY_CHECK:
		if (entry->revision_count)
			break;
		if (is_in_ci() && !entry->base)
			return select_event(to);
		return select_current_branch(to) < 0 ? -1 : select_event_gate(to);
	}
	return select_named(to, entry->revisions, entry->revision_count);
}

/* Scripts often have a branch's full name, or a remote's copy, which no override would match. */
static const char *plain_target(const struct selector *to)
{
	const char *typed = to->entry->target, *name = branch_of_ref(typed);

	if (!typed || !*typed)
		return NULL;
	if (!name && to->repo)
		name = branch_named_by(to, typed);
	return name ? name : typed;
}

int select_commits(struct selection *selection, const struct entry *entry, struct repo *repo,
		   struct arena *arena, struct error *err)
{
	struct entry plain = *entry;
	struct selector to = { selection, &plain, repo, arena, err };

	plain.target = plain_target(&to);
	selection->range.first_parent = entry->first_parent;
	selection->range.since = entry->since;
	if (select_by_kind(&to) < 0)
		return -1;
	if (entry->pull_request.title.p)
		selection->pull_request.title = entry->pull_request.title;
	if (entry->pull_request.body.p) {
		selection->pull_request.body = entry->pull_request.body;
		selection->pull_request.is_body_cut = false;
	}
	VEC_EACH(proposal, selection->proposals)
		if (plain.target)
			proposal->target = plain.target;
	return 0;
}
