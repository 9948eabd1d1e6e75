/* Finding the commits that a merge starts from. */
#ifndef COMMITGATE_REPO_MERGE_BASE_H
#define COMMITGATE_REPO_MERGE_BASE_H

#include "commitgate/repo/merge.h"

struct merge_commit;

struct merge_commits {
	struct merge_commit **at;
	size_t n, capacity;
};

/* Reads a commit, unless the graph has it. NULL on error. */
struct merge_commit *merge_commit_read(struct merger *merger, struct reader *reader,
				       const struct oid *id, struct error *err);
const struct oid *merge_commit_tree(const struct merge_commit *commit);

/*
 * Adds the best common ancestors of the last of `tips` and a merge of all the others, oldest first.
 * Where clocks are skewed, one may be an ancestor of another.
 */
int merge_bases(struct merger *merger, struct reader *reader, struct merge_commits tips,
		struct merge_commits *bases, struct error *err);

#endif
