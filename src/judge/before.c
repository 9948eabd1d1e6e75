#include "commitgate/base/date.h"
#include "commitgate/inputs/names.h"
#include "steps.h"

static int find_later(struct cutoff *cutoff, const struct trust *trust, struct repo *repo,
		      const struct range *range, const char *revision, struct error *err)
{
	struct range later = { .include = range->include, .first_parent = range->first_parent };
	struct walk walk = { 0 };
	struct oid first;
	int status = name_resolve(trust, repo, revision, &first, err);

	oid_list_extend(&later.exclude, &range->exclude);
	if (!status)
		status = name_may_excuse(trust, repo, range, revision, &first, err);
	/* Where the name proves nothing, every commit counts as later. */
	if (status > 0)
		status = repo_parents(repo, &first, &later.exclude, err);
	if (!status)
		status = walk_run(&walk, repo, &later, &(struct walk_plan){ 0 }, err);
	VEC_EACH(node, walk.commits)
		map_put(&cutoff->later, oid_bytes(&(*node)->id));
	walk_release(&walk);
	VEC_RELEASE(later.exclude);
	return status;
}

int cutoffs_find(struct criteria *criteria, struct repo *repo, const struct range *range,
		 struct arena *arena, struct error *err)
{
	const struct policy *policy = criteria->policy;
	struct cutoff *cutoffs = ARENA_ARRAY(arena, struct cutoff, policy->overrides.n);

	criteria->cutoffs = cutoffs;
	for (size_t i = 0; i < policy->overrides.n; i++) {
		const struct override *override = &policy->overrides.at[i];
		const char *before = override->when.before;

		cutoffs[i].later.arena = arena;
		cutoffs[i].by_date = before && date_parse(before, &cutoffs[i].date);
		if (before && !cutoffs[i].by_date &&
		    find_later(&cutoffs[i], &criteria->selection->trust, repo, range, before, err) <
			    0)
			return error_prefix(
				err, "%s:%u:%u: 'before' takes a date (YYYY-MM-DD) or a commit: ",
				override->place.file, override->place.line, override->place.column);
	}
	return 0;
}
