/* Finding the commits that a merge starts from. */
#ifndef COMMITGATE_REPO_MERGE_BASE_H
#define COMMITGATE_REPO_MERGE_BASE_H

#include "merge_graph.h"

/*
 * Adds the best common ancestors of the last of `tips` and a merge of all the others, oldest first.
 * Where clocks are skewed, one may be an ancestor of another.
 */
int merge_bases(struct merger *merger, struct reader *reader, struct merge_commits tips,
		struct merge_commits *bases, struct error *err);

#endif
