#include "commitgate/base/file.h"
#include "commitgate/base/utf8.h"
#include "commitgate/select/ref_line.h"
#include "selector.h"

/* The receiving side of a push. */
struct receiver {
	const char *remote; /* NULL if that is this repository, or a bare URL. */
	const char *default_branch;
	bool (*parse)(struct ref_line *parsed, struct span line);
};

static int add_line(const struct selector *to, const struct receiver *receiver,
		    struct ref_line *line)
{
	struct selection *selection = to->selection;
	const char *branch = branch_of_ref(arena_copy(to->arena, line->ref).p);
	struct proposal proposal = { .branch = branch, .target = branch };
	struct error ignored;
	struct oid base;
	int is_commit;

	/* Git writes the commits that hold notes. */
	if (span_starts(line->ref, SPAN("refs/notes/")))
		return 0;
	/* After a forced push the old tip may not be here. It then excludes nothing. */
	if (!oid_is_zero(&line->old) && repo_peel(to->repo, &line->old, &ignored) > 0) {
		VEC_PUSH(selection->range.exclude, line->old);
		if (selection->context == CONTEXT_PRE_RECEIVE && !selection->has_base && branch) {
			selection->has_base = true;
			selection->base = line->old;
		}
	}
	if (oid_is_zero(&line->new))
		return 0;
	if ((is_commit = repo_peel(to->repo, &line->new, to->err)) <= 0)
		return is_commit;
	proposal.tip = line->new;
	proposal.is_topic =
		branch && receiver->default_branch && strcmp(branch, receiver->default_branch) != 0;
	if (proposal.is_topic && branch_tip(to, receiver->remote, receiver->default_branch, &base))
		VEC_PUSH(proposal.base, base);
	selection_propose(selection, proposal);
	return 0;
}

static int add_lines(const struct selector *to, const struct receiver *receiver, struct span lines)
{
	struct span text;

	while (span_next_line(&lines, &text)) {
		struct ref_line line;

		if (!span_trim(text).n)
			continue;
		if (!receiver->parse(&line, text))
			return error_set(to->err, "usage",
					 "this is not a ref line as git writes them: '%.*s'",
					 BRIEF(text));
		if (add_line(to, receiver, &line) < 0)
			return -1;
	}
	oid_list_unique(&to->selection->range.include);
	oid_list_unique(&to->selection->range.exclude);
	return 0;
}

bool pre_commit_took_push(void)
{
	return environment("PRE_COMMIT_TO_REF") || environment("PRE_COMMIT_LOCAL_BRANCH");
}

/* The line that pre-push would have read, had the framework not consumed it. */
static struct span pre_commit_push_line(const struct selector *to)
{
	const char *new = environment("PRE_COMMIT_TO_REF"),
		   *old = environment("PRE_COMMIT_FROM_REF");
	const char *ref = environment("PRE_COMMIT_REMOTE_BRANCH");
	struct oid from = { 0 }, tip;
	struct error ignored;

	/* The framework gives no ids for a new branch that starts at a root commit. */
	if (!new)
		new = environment("PRE_COMMIT_LOCAL_BRANCH");
	if (repo_resolve(to->repo, new, &tip, &ignored) < 0)
		return span_of(new); /* Not a ref line, so it ends in an error that shows it. */
	if (old && repo_resolve(to->repo, old, &from, &ignored) < 0)
		from = (struct oid){ 0 };
	return span_of(arena_format(to->arena, "HEAD %s %s %s\n", oid_hex(&tip).text,
				    ref ? ref : "HEAD", oid_hex(&from).text));
}

int select_pre_push(const struct selector *to)
{
	/* Without the remote's name, only the lines themselves say what it has. */
	const char *remote = to->entry->remote ? to->entry->remote : "";
	struct span lines = pre_commit_took_push() ? pre_commit_push_line(to) : to->entry->text;
	struct selection *selection = to->selection;
	struct receiver receiver = { .remote = repo_find_remote(to->repo, remote),
				     .parse = ref_line_parse_push };

	selection->context = CONTEXT_PRE_PUSH;
	selection->chosen_by = "pre-push";
	/* A URL is left out of reports, since it may hold a password. */
	selection->description = arena_format(to->arena, "the commits that %s lacks",
					      receiver.remote ? receiver.remote : "the remote");
	if (receiver.remote) {
		receiver.default_branch = repo_default_branch(to->repo, receiver.remote);
		if (repo_ref_tips(to->repo,
				  arena_format(to->arena, "refs/remotes/%s/*", receiver.remote),
				  &selection->range.exclude, to->err) < 0)
			return -1;
	}
	return add_lines(to, &receiver, lines);
}

int select_pre_receive(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct receiver receiver = { .default_branch = repo_default_branch(to->repo, NULL),
				     .parse = ref_line_parse_receive };
	const struct proposal *first;

	selection->context = CONTEXT_PRE_RECEIVE;
	selection->chosen_by = "pre-receive";
	selection->description = "the pushed commits";
	/*
	 * The policy is the default branch's. Were it each branch's own, one push could relax it on
	 * a topic, a second add bad commits there, and a third move them, no longer new, to any
	 * branch. Only branches and tags are excluded, as forges make other refs without running
	 * this hook.
	 */
	selection->has_base = branch_tip(to, NULL, receiver.default_branch, &selection->base);
	if (repo_ref_tips(to->repo, "refs/heads/*", &selection->range.exclude, to->err) < 0 ||
	    repo_ref_tips(to->repo, "refs/tags/*", &selection->range.exclude, to->err) < 0 ||
	    add_lines(to, &receiver, to->entry->text) < 0)
		return -1;
	first = selection->proposals.at;
	VEC_EACH(proposal, selection->proposals)
		if (proposal->target && !proposal->is_topic && (!first->target || first->is_topic))
			first = proposal;
	selection->has_proposed = first != NULL;
	if (first)
		selection->proposed = first->tip;
	return 0;
}
