#include "commitgate/base/buf.h"
#include "selector.h"

static const char *default_branch(const struct selector *to)
{
	const char *remote = repo_main_remote(to->repo);
	const char *name = remote ? repo_default_branch(to->repo, remote) : NULL;

	return name ? name : repo_default_branch(to->repo, NULL);
}

/* The branch that a revision names, or NULL. */
static const char *branch_named_by(const struct selector *to, const char *revision)
{
	const char *remote = repo_main_remote(to->repo);
	struct span name = span_of(revision);
	struct oid tip;

	if (!name.n || span_equal(name, SPAN("HEAD")) || span_equal(name, SPAN("@")))
		return repo_current_branch(to->repo);
	span_eat(&name, SPAN("refs/heads/"));
	if (branch_tip(to, NULL, name.p, &tip))
		return name.p;
	if (remote && span_eat(&name, span_of(remote)) && span_eat(&name, SPAN("/")) &&
	    branch_tip(to, remote, name.p, &tip))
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
				 .branch = span_equal(span_of(branch), span_of(main_branch))
						   ? NULL
						   : branch,
				 .target = branch,
				 .is_topic = spelling.has_exclusion &&
					     selection->context != CONTEXT_AUDIT,
			 });
	return 0;
}

static void exclude_branch(const struct selector *to, const char *remote, const char *branch)
{
	struct oid tip;

	if (branch_tip(to, remote, branch, &tip))
		VEC_PUSH(to->selection->range.exclude, tip);
}

static bool is_only_branch(const struct selector *to)
{
	struct oid_list tips = { 0 };
	struct error ignored;
	bool only = repo_ref_tips(to->repo, "refs/heads/*", &tips, &ignored) == 0 && tips.n == 1;

	VEC_RELEASE(tips);
	return only;
}

static void select_unpushed(const struct selector *to, const char *remote, const char *branch)
{
	struct selection *selection = to->selection;
	const char *upstream = repo_upstream(to->repo, branch);
	struct oid tip;

	if (upstream && repo_ref(to->repo, upstream, &tip))
		VEC_PUSH(selection->range.exclude, tip);
	else if (remote)
		exclude_branch(to, remote, branch);
	selection->chosen_by = "unpushed";
	selection->description = arena_format(to->arena, "the unpushed commits of %s", branch);
}

int select_local(const struct selector *to)
{
	struct selection *selection = to->selection;
	const char *branch = repo_current_branch(to->repo), *remote = repo_main_remote(to->repo),
		   *base = default_branch(to);
	struct proposal proposal = { .target = branch };

	if (repo_resolve(to->repo, "HEAD", &proposal.tip, to->err) < 0)
		return -1;
	/* A clone of one topic branch has no default branch, and must not pass for being on it. */
	if (!base && !remote && is_only_branch(to))
		base = branch;
	if (!base) {
		error_set(to->err, "no-range", "cannot tell which branch is the default one");
		return error_hint(to->err,
				  "Name the range, as in 'commitgate check origin/develop..HEAD', "
				  "or run 'git remote set-head origin --auto'.");
	}
	if (branch && !strcmp(branch, base)) {
		select_unpushed(to, remote, branch);
	} else {
		if (remote)
			exclude_branch(to, remote, base);
		exclude_branch(to, "upstream", base);
		exclude_branch(to, NULL, base);
		oid_list_unique(&selection->range.exclude);
		proposal.is_topic = true;
		proposal.branch = branch;
		selection->chosen_by = "default-branch";
		selection->description = arena_format(to->arena, "the commits of %s that %s lacks",
						      branch ? branch : "HEAD", base);
	}
	selection_propose(selection, proposal);
	return 0;
}

int select_since_tag(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct ref tag;

	if (range_previous_tag(to->repo, &selection->range, &tag, to->err) < 0)
		return -1;
	VEC_PUSH(selection->range.exclude, tag.commit);
	selection->chosen_by = "since-tag";
	selection->description = arena_format(to->arena, "%s..%s", tag.name + strlen("refs/tags/"),
					      selection->description);
	return 0;
}
