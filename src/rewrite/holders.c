/* Which other refs keep the old commits, and what that means for the next push. */
#include "commitgate/select/select.h"
#include "private.h"

enum {
	CLOCK_SLACK = 7 * 24 * 60 * 60
};

struct search {
	const struct rewrite *rewrite;
	struct ref_list refs;
	struct map holding; /* The ids of the commits that move, and of all that lie above them. */
};

static bool holds(const struct search *search, const struct oid *id)
{
	return map_find(&search->holding, oid_bytes(id)) != NULL;
}

/* Adds the commits that move, and what lies just below them. Returns their earliest date. */
static int64_t add_moving(struct search *search, struct oid_list *below)
{
	int64_t earliest = INT64_MAX;

	VEC_EACH(each, search->rewrite->topic.commits) {
		const struct topic_commit *commit = *each;

		if (!commit->moves)
			continue;
		map_put(&search->holding, oid_bytes(&commit->id));
		earliest = commit->header.time < earliest ? commit->header.time : earliest;
		for (size_t i = 0; i < commit->header.parent_count; i++)
			if (!commit->parents[i] || !commit->parents[i]->moves)
				VEC_PUSH(*below,
					 oid_from_hex(commit_header_parent(&commit->header, i)));
	}
	return earliest;
}

static bool is_older(struct repo *repo, const struct oid *id, int64_t time)
{
	struct commit_header header;
	struct error ignored;
	struct object object;

	if (reader_require_commit(repo_reader(repo), id, &object, &header, &ignored) < 0)
		return true;
	object_release(&object);
	return header.time < time;
}

static void add_above(struct search *search)
{
	struct repo *repo = search->rewrite->repo;
	struct node_order order = { 0 };
	struct range range = { 0 };
	int64_t earliest = add_moving(search, &range.exclude);
	struct walk walk = { 0 };
	struct error ignored;

	/* Following each old tag down would cost as much as reading all of history. */
	VEC_EACH(ref, search->refs)
		if (!holds(search, &ref->commit) &&
		    !is_older(repo, &ref->commit, earliest - CLOCK_SLACK))
			VEC_PUSH(range.include, ref->commit);
	oid_list_unique(&range.include);
	oid_list_unique(&range.exclude);
	/* Another branch of a shallow clone may be cut short, which is no reason to stop. */
	if (range.include.n &&
	    walk_run(&walk, repo, &range, &(struct walk_plan){ 0 }, &ignored) == 0)
		order_parents_first(&walk, &order);
	VEC_EACH(node, order)
		for (size_t i = 0; i < (*node)->parent_count; i++)
			if (holds(search, &(*node)->parents[i]->id))
				map_put(&search->holding, oid_bytes(&(*node)->id));
	VEC_RELEASE(order);
	walk_release(&walk);
	range_release(&range);
}

/* Splits the name of a remote's branch. A remote's own name may hold a slash. */
static const char *remote_of(const struct rewrite *rewrite, const char *ref, const char **branch)
{
	struct span name = span_of(ref);

	if (!span_eat(&name, SPAN("refs/remotes/")) || span_ends(name, SPAN("/HEAD")))
		return NULL;
	for (const char *slash = strchr(name.p, '/'); slash; slash = strchr(slash + 1, '/')) {
		const char *remote = repo_find_remote(
			rewrite->repo, arena_copy(rewrite->arena, span_between(name.p, slash)).p);

		*branch = slash + 1;
		if (remote)
			return remote;
	}
	return NULL;
}

/* How sure it is that the topic gets pushed to a ref, least first. */
enum push_rank {
	PUSH_UNRELATED,
	PUSH_SAME_COMMITS,
	PUSH_SAME_NAME,
	PUSH_TRACKED
};

static enum push_rank push_rank(const struct search *search, const struct ref *ref)
{
	const struct rewrite *rewrite = search->rewrite;
	const char *own = ref_short_name(rewrite->topic.ref), *branch;
	const char *upstream = repo_upstream(rewrite->repo, own);
	bool is_upstream = upstream && !strcmp(upstream, ref->name);

	if (!remote_of(rewrite, ref->name, &branch) ||
	    oid_list_has(&rewrite->topic.landed, &ref->commit))
		return PUSH_UNRELATED;
	if (!strcmp(branch, own))
		return is_upstream ? PUSH_TRACKED : PUSH_SAME_NAME;
	/* A stacked branch tracks the one below it, which is somebody's local branch too. */
	if (repo_ref(rewrite->repo, arena_format(rewrite->arena, "refs/heads/%s", branch),
		     &(struct oid){ 0 }))
		return PUSH_UNRELATED;
	if (oid_equal(&ref->commit, &rewrite->topic.tip) ||
	    (is_upstream && holds(search, &ref->commit)))
		return PUSH_SAME_COMMITS;
	return PUSH_UNRELATED;
}

static const char *push_command(const struct rewrite *rewrite, const char *ref)
{
	struct arena *arena = rewrite->arena;
	const char *branch = NULL, *remote = remote_of(rewrite, ref, &branch);
	const char *refspec = ref_short_name(rewrite->topic.ref);

	if (!span_equal(span_of(refspec), span_of(branch)))
		refspec = arena_format(arena, "%s:%s", refspec, branch);
	return arena_format(arena, "git push --force-with-lease --force-if-includes %s %s",
			    shell_quote(arena, span_of(remote)),
			    shell_quote(arena, span_of(refspec)));
}

static void find_push(const struct search *search, struct holders *holders)
{
	const struct rewrite *rewrite = search->rewrite;
	struct oid tip = rewrite->topic.tip;
	const struct ref *best = NULL;
	struct error ignored;
	enum push_rank best_rank = PUSH_UNRELATED;

	VEC_EACH(ref, search->refs) {
		enum push_rank rank = push_rank(search, ref);

		if (rank > best_rank) {
			best = ref;
			best_rank = rank;
		}
	}
	if (!best)
		return;
	holders->has_more = range_reaches(rewrite->repo, &(struct oid_list){ .at = &tip, .n = 1 },
					  &best->commit, &ignored) != 1;
	if (!holders->has_more && !holds(search, &best->commit))
		return;
	holders->pushed_to = ref_short_name(best->name);
	holders->push = push_command(rewrite, best->name);
}

int rewrite_find_holders(const struct rewrite *rewrite, struct holders *holders, struct error *err)
{
	static const char *const globs[] = { "refs/heads/*", "refs/remotes/*", "refs/tags/*" };
	struct search search = { .rewrite = rewrite, .holding.arena = rewrite->arena };
	int status = 0;

	*holders = (struct holders){ 0 };
	for (size_t i = 0; !status && i < COUNT_OF(globs); i++)
		status = repo_refs(rewrite->repo, globs[i], &search.refs, err);
	if (!status) {
		add_above(&search);
		find_push(&search, holders);
	}
	VEC_EACH(ref, search.refs) {
		const char *name = ref_short_name(ref->name);

		if (holds(&search, &ref->commit) && strcmp(ref->name, rewrite->topic.ref) != 0 &&
		    name != holders->pushed_to && !span_ends(span_of(name), SPAN("/HEAD")))
			VEC_PUSH(holders->names, name);
	}
	VEC_RELEASE(search.refs);
	return status;
}
