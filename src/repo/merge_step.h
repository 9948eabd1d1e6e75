/*
 * Merging two trees in memory, as git does. git_merge_trees() needs a git_repository, lists every
 * file of all three trees, and knows no directory renames.
 */
#ifndef COMMITGATE_REPO_MERGE_STEP_H
#define COMMITGATE_REPO_MERGE_STEP_H

#include "commitgate/repo/merge.h"
#include "tree_pass.h"

enum side {
	BASE,
	OURS,
	THEIRS,
	SIDES
};

/* One attempt at making a merge commit's tree again. Its maps are in the pass's arena. */
struct remerge {
	struct tree_pass pass;
	enum merge_effort effort;
	/* Looks for renames and for other ways to merge a file, which few merges call for. */
	bool is_thorough;
	bool may_have_renames;	 /* A conflict came up that a rename could explain. */
	struct version recorded; /* The commit's own tree. */
	/* The keys are paths. One that ends in a slash stands for all that is below it. */
	struct map conflicts;
	struct map put_off; /* Files of a base that have not been merged yet, by a stand-in id. */
	struct map attribute_files; /* Parsed .gitattributes, by id. */
};

/* What the commit has at a path. */
int remerge_recorded_at(struct remerge *remerge, struct span path, struct version *recorded);

/* One three-way merge of trees. An octopus or a criss-cross takes several. */
struct merge_step {
	struct remerge *remerge;
	struct version trees[SIDES];
	/* Its result stands in for several bases, and its conflicts do not count. */
	bool makes_base;
	bool is_last;
	/*
	 * From each path of a rename to the SIDES versions to merge there. The directories above
	 * such a path are keys too.
	 */
	struct map renamed;
};

/* The version to take if at most one side changed it, or both alike; else NULL. */
const struct version *obvious_version(const struct version *sides);

int merge_step_run(struct merge_step *step, struct version *merged);
void merge_step_conflict(struct merge_step *step, struct span path);

/* Fills `renamed`, and notes the conflicts that renames cause. */
int merge_follow_renames(struct merge_step *step);

/* Merges the contents of the file at the pass's path: 1 if that is clean, 0 if not, or -1. */
int merge_content(struct merge_step *step, const struct version *sides, struct oid *merged);

/* Gives a file whose merge was put off its true id. Any other stays as it is. */
int merge_catch_up(struct remerge *remerge, struct version *file);

enum merge_driver {
	DRIVER_TEXT,
	DRIVER_UNION,
	DRIVER_OTHER /* None at all, or a program. */
};

/* The `enum merge_driver` that our .gitattributes give to the file at the pass's path, or -1. */
int merge_driver(struct merge_step *step);

#endif
