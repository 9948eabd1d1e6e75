#include "commitgate/repo/walk.h"
#include "private.h"

void range_release(struct range *range)
{
	VEC_RELEASE(range->include);
	VEC_RELEASE(range->exclude);
}

int range_reaches(struct repo *repo, const struct oid_list *tips, const struct oid *commit,
		  struct error *err)
{
	struct oid tip = *commit;
	struct range range = { .include = { .at = &tip, .n = 1 }, .exclude = *tips };
	struct walk walk;
	int status = walk_run(&walk, repo, &range, &(struct walk_plan){ 0 }, err);

	if (!status)
		status = walk.commits.n == 0;
	walk_release(&walk);
	return status;
}

/* Drops each commit that another leads to. That only shortens the list, so a failure is no harm. */
static void keep_newest(struct repo *repo, struct oid_list *commits)
{
	struct range newest = { .include = *commits };
	struct walk walk = { 0 };
	struct error ignored;
	int status = 0;

	VEC_EACH(commit, *commits)
		status |= repo_parents(repo, commit, &newest.exclude, &ignored);
	if (!status && walk_run(&walk, repo, &newest, &(struct walk_plan){ 0 }, &ignored) == 0) {
		commits->n = 0;
		VEC_EACH(node, walk.commits)
			VEC_PUSH(*commits, (*node)->id);
	}
	walk_release(&walk);
	VEC_RELEASE(newest.exclude);
}

/* The merge bases are the newest commits on the edge of left-only history. */
static int exclude_merge_bases(struct range *range, struct repo *repo, struct oid left,
			       struct oid right, struct error *err)
{
	struct range left_only = { .include = { .at = &left, .n = 1 },
				   .exclude = { .at = &right, .n = 1 } };
	struct walk walk;
	int status = walk_run(&walk, repo, &left_only, &(struct walk_plan){ 0 }, err);

	if (!status && walk.boundary.n > 1)
		keep_newest(repo, &walk.boundary);
	oid_list_extend(&range->exclude, &walk.boundary);
	walk_release(&walk);
	return status;
}

static int resolve_side(struct repo *repo, struct span side, struct oid *commit, struct error *err)
{
	return repo_resolve(repo, side.n ? arena_copy(&repo->arena, side).p : "HEAD", commit, err);
}

static int parse_dots(struct range *range, struct repo *repo, struct span text, const char *dots,
		      struct error *err)
{
	struct span after = span_between(dots + 2, span_end(text));
	bool symmetric = span_eat(&after, SPAN("."));
	struct oid left, right;

	if (resolve_side(repo, span_between(text.p, dots), &left, err) < 0 ||
	    resolve_side(repo, after, &right, err) < 0)
		return -1;
	if (symmetric && exclude_merge_bases(range, repo, left, right, err) < 0)
		return -1;
	VEC_PUSH(*(symmetric ? &range->include : &range->exclude), left);
	VEC_PUSH(range->include, right);
	return 0;
}

/* The final ^!, ^@, ^- or ^-N; empty if there is none. */
static struct span parent_suffix(struct span text)
{
	const char *caret = span_find_last_byte(text, '^');
	struct span suffix =
		caret && caret > text.p ? span_between(caret, span_end(text)) : NO_SPAN;
	struct span number = suffix;

	if (span_equal(suffix, SPAN("^!")) || span_equal(suffix, SPAN("^@")) ||
	    (span_eat(&number, SPAN("^-")) && span_while(number, ascii_is_digit).n == number.n &&
	     !span_equal(number, SPAN("0"))))
		return suffix;
	return NO_SPAN;
}

/* One commit, or its parents. A leading ^ swaps what is included and what is excluded. */
static int parse_commit(struct range *range, struct repo *repo, struct span text, struct error *err)
{
	bool swapped = span_eat(&text, SPAN("^"));
	struct oid_list *named = swapped ? &range->exclude : &range->include;
	struct oid_list *others = swapped ? &range->include : &range->exclude;
	struct span suffix = parent_suffix(text);
	const char *name = arena_copy(&repo->arena, span_take(text, text.n - suffix.n)).p;
	struct oid commit;

	if (repo_resolve(repo, name, &commit, err) < 0)
		return -1;
	if (span_equal(suffix, SPAN("^@")))
		return repo_parents(repo, &commit, named, err);
	VEC_PUSH(*named, commit);
	if (span_equal(suffix, SPAN("^!")))
		return repo_parents(repo, &commit, others, err);
	if (!span_eat(&suffix, SPAN("^-")))
		return 0;
	name = arena_format(&repo->arena, "%s^%.*s", oid_hex(&commit).text, SPAN_ARG(suffix));
	if (repo_resolve(repo, name, &commit, err) < 0)
		return -1;
	VEC_PUSH(*others, commit);
	return 0;
}

static int parse_one(struct range *range, struct repo *repo, struct span text,
		     struct range_spelling *spelling, struct error *err)
{
	const char *dots = span_find(text, SPAN(".."));
	struct error ignored;

	if (span_equal(text, SPAN("..")) || span_equal(text, SPAN("..."))) {
		error_set(err, "unknown-revision", "'%s' names no revision on either side", text.p);
		return error_hint(err, "If a script built it from variables, they were empty.");
	}
	if (dots && parse_dots(range, repo, text, dots, err) == 0) {
		spelling->tip = dots + strspn(dots, ".");
		spelling->has_exclusion = true;
		return 0;
	}
	/* As in git, dots that do not join two revisions may be part of one, as in ':/wait...'. */
	if (parse_commit(range, repo, text, dots ? &ignored : err) < 0)
		return -1;
	if (text.p[0] != '^')
		spelling->tip = text.p;
	spelling->has_exclusion |=
		text.p[0] == '^' || (parent_suffix(text).n && !span_ends(text, SPAN("^@")));
	return 0;
}

int range_parse(struct range *range, struct repo *repo, char *const *revisions, size_t count,
		struct range_spelling *spelling, struct error *err)
{
	*spelling = (struct range_spelling){ .tip = "" };
	for (size_t i = 0; i < count; i++)
		if (parse_one(range, repo, span_of(revisions[i]), spelling, err) < 0)
			return -1;
	if (!range->include.n) {
		error_set(err, "usage", "the revisions include nothing");
		return error_hint(err, "Name the tip too, as in 'HEAD ^main'.");
	}
	oid_list_unique(&range->include);
	oid_list_unique(&range->exclude);
	return 0;
}
