/* The paths that a stored commit changes, worked out when a rule first asks. */
#ifndef COMMITGATE_JUDGE_STORED_PATHS_H
#define COMMITGATE_JUDGE_STORED_PATHS_H

#include "commitgate/repo/merge.h"
#include "commitgate/repo/walk.h"
#include "commitgate/rules/rule.h"

/* What merging a commit's parents again, with one effort, has shown. */
struct remerged {
	bool was_tried;
	struct merge_changes changes;
	struct error failure;
};

struct stored_paths {
	const struct walk_visit *visit;
	struct arena *scratch;
	struct tree_cache trees;
	struct merger merger;
	bool has_first_parent;
	struct path_list first_parent; /* The paths that differ from it. */
	struct path_list any_parent;
	struct remerged remerged[MERGE_EXACT + 1];
};

/* Moves on to another commit. The lists that follow last as long as what is in `scratch`. */
void stored_paths_begin(struct stored_paths *stored, const struct walk_visit *visit,
			struct arena *scratch);
void stored_paths_release(struct stored_paths *stored);

/* These answer the questions of `struct rule_queries`, and return 0 or -1. */
int stored_paths_changed(struct stored_paths *stored, bool own, struct paths *paths,
			 struct error *err);
int stored_paths_own(struct stored_paths *stored, struct paths *paths, struct error *err);
int stored_paths_possible(struct stored_paths *stored, bool roughly, struct paths *paths,
			  struct error *err);
/* 1 if the commit has its first parent's tree, 0 if not, or -1. */
int stored_paths_is_empty(struct stored_paths *stored, struct error *err);

#endif
