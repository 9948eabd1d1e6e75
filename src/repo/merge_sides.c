/* What every part of a three-way merge decides in the same way. */
#include "merge_step.h"

void merge_step_conflict(struct merge_step *step, struct span path)
{
	if (!step->makes_base)
		map_put(&step->remerge->conflicts, path);
}

const struct version *obvious_version(const struct version *sides)
{
	if (version_equal(&sides[BASE], &sides[OURS]))
		return &sides[THEIRS];
	if (version_equal(&sides[BASE], &sides[THEIRS]) ||
	    version_equal(&sides[OURS], &sides[THEIRS]))
		return &sides[OURS];
	return NULL;
}

int remerge_recorded_at(struct remerge *remerge, struct span path, struct version *recorded)
{
	struct span name;

	*recorded = remerge->recorded;
	while (span_next(&path, '/', &name))
		if (tree_pass_descend(&remerge->pass, recorded, name) < 0)
			return -1;
	return 0;
}
