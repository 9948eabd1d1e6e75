#include "branches.h"
#include "commitgate/base/buf.h"

static const char *default_branch(const struct selector *to)
{
	const char *remote = repo_main_remote(to->repo);
	const char *name = remote ? repo_default_branch(to->repo, remote) : NULL;

	return name ? name : repo_default_branch(to->repo, NULL);
}

const char *branch_named_by(const struct selector *to, const char *revision)
{
	const char *remote = repo_main_remote(to->repo);
	struct span name = span_of(revision);
	struct oid tip;

	if (!name.n || span_equal(name, SPAN("HEAD")) || span_equal(name, SPAN("@")))
		return repo_current_branch(to->repo);
	span_eat(&name, SPAN("refs/heads/"));
	if (branch_tip(to, NULL, name.p, &tip) > 0)
		return name.p;
	span_eat(&name, SPAN("refs/remotes/"));
	if (remote && span_eat(&name, span_of(remote)) && span_eat(&name, SPAN("/")) &&
	    branch_tip(to, remote, name.p, &tip) > 0)
		return name.p;
	return NULL;
}

int select_revisions(const struct selector *to, char *const *revisions, size_t count,
		     bool whole_history)
{
	struct selection *selection = to->selection;
	struct range *range = &selection->range;
	struct range_spelling spelling;
	const char *branch, *main_branch = default_branch(to);
	struct buf description = { 0 };

	for (size_t i = 0; i < count; i++)
		buf_join(&description, " ", span_of(revisions[i]));
	selection->receiver.default_branch = main_branch;
	selection->is_range_given = true;
	selection->chosen_by = "arguments";
	selection->description = buf_finish(&description, to->arena).p;
	if (range_parse(range, to->repo, revisions, count, &spelling, to->err) < 0)
		return -1;
	branch = range->include.n > 1 ? NULL : branch_named_by(to, spelling.tip);
	if (!spelling.has_exclusion && !whole_history) {
		range->tips_only = range->include.n > 1;
		if (!range->tips_only &&
		    repo_parents(to->repo, &range->include.at[0], &range->exclude, to->err) < 0)
			return -1;
	}
	VEC_EACH(tip, range->include)
		VEC_PUSH(selection->proposals,
			 (struct proposal){
				 .tip = *tip,
				 .branch = is_same_name(branch, main_branch) ? NULL : branch,
				 .target = branch,
				 .is_topic = spelling.has_exclusion &&
					     selection->context != CONTEXT_AUDIT,
			 });
	return 0;
}

static bool is_only_branch(const struct selector *to)
{
	struct oid_list tips = { 0 };
	struct error ignored;
	bool only = repo_ref_tips(to->repo, "refs/heads/*", &tips, &ignored) == 0 && tips.n == 1;

	VEC_RELEASE(tips);
	return only;
}

/* Leaves out what a branch has on every remote. */
static int exclude_published(const struct selector *to, const char *branch)
{
	const char *remote;

	for (size_t cursor = 0; remote_next(to, &cursor, &remote, NULL);)
		if (branch_add_tip(to, remote, branch, &to->selection->range.exclude) < 0)
			return -1;
	return 0;
}

/* 1 if --base or --branch names what the commits are for, 0 if neither does, -1 on error. */
static int take_named_base(const struct selector *to, const char *branch, const char **base)
{
	const struct entry *entry = to->entry;
	struct oid_list *exclude = &to->selection->range.exclude;
	struct oid commit;

	if (entry->base) {
		*base = entry->base;
		if (repo_resolve(to->repo, entry->base, &commit, to->err) < 0)
			return -1;
		VEC_PUSH(*exclude, commit);
		return 1;
	}
	if (!entry->target || is_same_name(entry->target, branch))
		return 0;
	if (branch_add_tip(to, NULL, entry->target, exclude) < 0 ||
	    exclude_published(to, entry->target) < 0)
		return -1;
	if (!exclude->n)
		return 0;
	*base = entry->target;
	return exclude_published(to, to->selection->receiver.default_branch) < 0 ? -1 : 1;
}

static int no_default_branch(struct error *err)
{
	error_set(err, "no-range", "cannot tell which branch is the default one");
	return error_hint(err, "Name the base, as in 'commitgate check --base origin/develop', or "
			       "run 'git remote set-head origin --auto'.");
}

int select_current_branch(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct receiver *receiver = &selection->receiver;
	const char *branch = repo_current_branch(to->repo), *base;
	struct proposal proposal = { .branch = branch, .target = branch, .is_topic = true };
	struct oid unused;
	int named;

	*receiver = (struct receiver){ .remote = repo_main_remote(to->repo),
				       .default_branch = default_branch(to) };
	/* A clone of one topic branch has no default branch, and must not pass for being on it. */
	if (!receiver->default_branch && !receiver->remote && is_only_branch(to))
		receiver->default_branch = branch;
	base = receiver->default_branch;
	if (repo_resolve(to->repo, "HEAD", &proposal.tip, to->err) < 0 ||
	    (named = take_named_base(to, branch, &base)) < 0)
		return -1;
	selection->is_range_given = named;
	selection->chosen_by = named ? "base" : "default-branch";
	proposal.tracked = named ? NULL : branch_tracked(to, branch);
	if (proposal.tracked && repo_ref(to->repo, proposal.tracked, &unused)) {
		base = ref_short_name(proposal.tracked);
		selection->chosen_by = "upstream";
	}
	if (!base)
		return no_default_branch(to->err);
	selection->description = arena_format(to->arena, "the commits of %s that %s lacks",
					      branch ? branch : "HEAD", base);
	if (!named && receiver_calls_default(receiver, branch)) {
		selection->chosen_by = "unpushed";
		selection->description =
			arena_format(to->arena, "the unpushed commits of %s", branch);
	}
	selection_propose(selection, proposal);
	return 0;
}
