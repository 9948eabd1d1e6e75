/* What a push proposes, from the lines that git writes to the pre-push and pre-receive hooks. */
#include "branches.h"
#include "commitgate/base/utf8.h"
#include "commitgate/select/ref_line.h"

enum {
	MOST_SYMBOLIC_STEPS = 5 /* As in git. */
};

/* Anyone who pushes can write an old id, and git checks it only after the hook. */
static int find_receiving_ref(const struct selector *to, const char *ref, struct proposal *proposal)
{
	const char *alias;
	struct oid old;
	int exists;

	for (int i = 0; i < MOST_SYMBOLIC_STEPS && (alias = repo_symbolic_ref(to->repo, ref)); i++)
		ref = alias;
	if ((exists = repo_find_ref(to->repo, ref, &old, to->err)) < 0)
		return -1;
	proposal->ref = ref;
	proposal->target = branch_of_ref(ref);
	if (exists && proposal->target)
		proposal->old = old;
	if (!exists != oid_is_zero(&proposal->tip))
		VEC_PUSH(to->selection->trust.refs, (struct ref_change){ ref, proposal->tip });
	return 0;
}

static void find_pushed_branch(const struct selector *to, const char *ref, struct ref_line *line,
			       struct proposal *proposal)
{
	const char *local = span_equal(line->local, SPAN("HEAD"))
				    ? repo_current_branch(to->repo)
				    : branch_of_ref(arena_copy(to->arena, line->local).p);
	const char *tracked = branch_tracked(to, local);
	struct error ignored;

	proposal->target = branch_of_ref(ref);
	/* Only what was fetched shows that someone else has the commits. */
	if (span_starts(span_of(tracked), SPAN("refs/remotes/")) &&
	    !receiver_calls_default(&to->selection->receiver, proposal->target) &&
	    !(proposal->target && branch_is_spelled_by(proposal->target, span_of(tracked))))
		proposal->tracked = tracked;
	/* After a forced push the old tip may not be here. It then excludes nothing. */
	if (!oid_is_zero(&line->old) && repo_peel(to->repo, &line->old, &ignored) > 0)
		proposal->old = line->old;
}

static int add_line(const struct selector *to, struct ref_line *line)
{
	const struct receiver *receiver = &to->selection->receiver;
	const char *ref = arena_copy(to->arena, line->ref).p;
	struct proposal proposal = { .tip = line->new };
	int is_commit = oid_is_zero(&line->new) ? 0 : repo_peel(to->repo, &proposal.tip, to->err);

	if (is_commit < 0)
		return -1;
	if (!is_commit)
		proposal.tip = (struct oid){ 0 };
	if (!receiver->is_here)
		find_pushed_branch(to, ref, line, &proposal);
	else if (find_receiving_ref(to, ref, &proposal) < 0)
		return -1;
	if (!is_commit || ref_holds_notes(proposal.ref ? proposal.ref : ref))
		return 0;
	proposal.branch = proposal.target;
	proposal.is_topic = proposal.target && !oid_is_zero(&receiver->default_tip);
	selection_propose(to->selection, proposal);
	return 0;
}

static int add_lines(const struct selector *to, struct span lines,
		     bool (*parse)(struct ref_line *parsed, struct span line))
{
	struct selection *selection = to->selection;
	struct span text;

	while (span_next_line(&lines, &text)) {
		struct ref_line line = { 0 };

		if (!span_trim(text).n)
			continue;
		if (!parse(&line, text))
			return error_set(to->err, "usage",
					 "this is not a ref line as git writes them: '%.*s'",
					 BRIEF(text));
		if (add_line(to, &line) < 0)
			return -1;
	}
	oid_list_unique(&selection->range.include);
	return 0;
}

int select_pre_push(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct receiver *receiver = &selection->receiver;
	struct span lines = to->entry->text;

	/* Without the remote's name, only the lines themselves say what it has. */
	receiver->remote = to->entry->remote ? repo_find_remote(to->repo, to->entry->remote) : NULL;
	receiver->default_branch =
		receiver->remote ? repo_default_branch(to->repo, receiver->remote) : NULL;
	selection->context = CONTEXT_PRE_PUSH;
	selection->chosen_by = "pre-push";
	/* A URL is left out of reports, since it may hold a password. */
	selection->description = arena_format(to->arena, "the commits that %s lacks",
					      receiver->remote ? receiver->remote : "the remote");
	if (branch_tip(to, receiver->remote, receiver->default_branch, &receiver->default_tip) < 0)
		return -1;
	if (pre_commit_took_push() && pre_commit_push_lines(to, &lines) < 0)
		return -1;
	return add_lines(to, lines, ref_line_parse_push);
}

int select_pre_receive(const struct selector *to)
{
	struct selection *selection = to->selection;

	selection->context = CONTEXT_PRE_RECEIVE;
	selection->chosen_by = "pre-receive";
	selection->description = "the pushed commits";
	if (server_find_default(to) < 0)
		return -1;
	if (!oid_is_zero(&selection->receiver.default_tip))
		VEC_PUSH(selection->range.exclude, selection->receiver.default_tip);
	if (add_lines(to, to->entry->text, ref_line_parse_receive) < 0 ||
	    server_find_next_default(to) < 0)
		return -1;
	return gate_decide_trust(to, selection->proposals.at, selection->proposals.n);
}
