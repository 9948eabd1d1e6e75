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

/* The merge bases are those commits on the edge of left-only history that reach no other. */
static int exclude_merge_bases(struct range *range, struct repo *repo, struct oid left,
			       struct oid right, struct error *err)
{
	struct range left_only = { .include = { .at = &left, .n = 1 },
				   .exclude = { .at = &right, .n = 1 } };
	struct walk walk;
	int status = walk_run(&walk, repo, &left_only, &(struct walk_plan){ 0 }, err);
	struct oid_list *edge = &walk.boundary;

	for (size_t i = edge->n; status >= 0 && i-- > 0;) {
		struct oid candidate = edge->at[i];

		edge->at[i] = edge->at[--edge->n];
		status = edge->n ? range_reaches(repo, edge, &candidate, err) : 0;
		if (!status)
			VEC_PUSH(*edge, candidate);
	}
	oid_list_extend(&range->exclude, edge);
	walk_release(&walk);
	return status < 0 ? -1 : 0;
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
	if (symmetric) {
		VEC_PUSH(range->include, left);
		VEC_PUSH(range->include, right);
		return exclude_merge_bases(range, repo, left, right, err);
	}
	VEC_PUSH(range->exclude, left);
	VEC_PUSH(range->include, right);
	return 0;
}

/* The final ^!, ^@ or ^-N; empty if there is none. */
static struct span parent_suffix(struct span text)
{
	const char *caret = span_find_last_byte(text, '^');

	if (caret && caret > text.p && caret[1] && strchr("!@-", caret[1]))
		return span_between(caret, span_end(text));
	return NO_SPAN;
}

static int parse_parents(struct range *range, struct repo *repo, struct span name,
			 struct span suffix, struct error *err)
{
	struct oid commit, parent;

	if (resolve_side(repo, name, &commit, err) < 0)
		return -1;
	if (span_equal(suffix, SPAN("^@")))
		return repo_parents(repo, &commit, &range->include, err);
	VEC_PUSH(range->include, commit);
	if (span_equal(suffix, SPAN("^!")))
		return repo_parents(repo, &commit, &range->exclude, err);
	span_eat(&suffix, SPAN("^-"));
	if (repo_resolve(repo,
			 arena_format(&repo->arena, "%.*s^%.*s", SPAN_ARG(name), SPAN_ARG(suffix)),
			 &parent, err) < 0)
		return -1;
	VEC_PUSH(range->exclude, parent);
	return 0;
}

static int parse_one(struct range *range, struct repo *repo, struct span text,
		     struct range_spelling *spelling, struct error *err)
{
	const char *dots = span_starts(text, SPAN(":/")) ? NULL : span_find(text, SPAN(".."));
	struct span suffix = parent_suffix(text);
	struct oid_list *side = &range->include;
	struct oid commit;

	if (span_equal(text, SPAN("..")) || span_equal(text, SPAN("..."))) {
		error_set(err, "unknown-revision", "'%s' names no revision on either side", text.p);
		return error_hint(err, "If a script built it from variables, they were empty.");
	}
	if (text.p[0] != '^')
		spelling->tip = dots ? dots + strspn(dots, ".") : text.p;
	spelling->has_exclusion |=
		dots || text.p[0] == '^' || (suffix.n && !span_equal(suffix, SPAN("^@")));
	if (dots)
		return parse_dots(range, repo, text, dots, err);
	if (suffix.n)
		return parse_parents(range, repo, span_take(text, text.n - suffix.n), suffix, err);
	if (span_eat(&text, SPAN("^")))
		side = &range->exclude;
	if (repo_resolve(repo, text.p, &commit, err) < 0)
		return -1;
	VEC_PUSH(*side, commit);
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

struct tag_search {
	const struct range *range;
	struct map by_commit;
	const struct ref *found;
};

static bool is_tagged(void *context, const struct oid *commit)
{
	struct tag_search *search = context;

	if (!oid_list_has(&search->range->include, commit))
		search->found = map_get(&search->by_commit, oid_bytes(commit));
	return search->found != NULL;
}

int range_previous_tag(struct repo *repo, const struct range *range, struct ref *tag,
		       struct error *err)
{
	struct tag_search search = { .range = range, .by_commit = { .arena = &repo->arena } };
	struct range history = { .include = range->include, .first_parent = range->first_parent };
	struct ref_list tags = { 0 };
	struct walk walk = { 0 };
	int status = repo_refs(repo, "refs/tags/*", &tags, err);

	VEC_EACH(ref, tags)
		map_put(&search.by_commit, oid_bytes(&ref->commit))->value = ref;
	if (!status && tags.n)
		status =
			walk_run(&walk, repo, &history,
				 &(struct walk_plan){ .stop = is_tagged, .context = &search }, err);
	if (!status && search.found) {
		*tag = *search.found;
	} else if (!status) {
		status = error_set(err, repo->shallow ? "incomplete-history" : "no-range",
				   "no earlier commit in this history has a tag");
		error_hint(err, repo->shallow ? DEEPEN_HINT
					      : "Run 'git fetch --tags', or leave out --since-tag "
						"to audit everything.");
	}
	walk_release(&walk);
	VEC_RELEASE(tags);
	return status;
}
