/* The commits that are known to those who look for parents and merge bases. */
#ifndef COMMITGATE_REPO_MERGE_GRAPH_H
#define COMMITGATE_REPO_MERGE_GRAPH_H

#include <stdatomic.h>

#include "commitgate/repo/merge.h"

enum commit_state {
	COMMIT_UNREAD,
	COMMIT_READ,
	COMMIT_MISSING /* From a shallow clone. */
};

/* Once it is not COMMIT_UNREAD, only `latest` changes, and nothing needs a lock. */
struct merge_commit {
	_Atomic(enum commit_state) state;
	uint32_t index, parent_count;
	int64_t time;
	_Atomic int64_t
		latest; /* No ancestor has a later date, nor has it. 0 until that is known. */
	struct merge_commit **parents;
	struct oid id, tree;
};

/* Reads a commit, unless the graph has it. NULL on error. */
struct merge_commit *merge_commit_read(struct merger *merger, struct reader *reader,
				       const struct oid *id, struct error *err);
/* The same for a parent of one. Where a shallow clone lacks it, that is no error. */
int merge_commit_load(struct merge_graph *graph, struct reader *reader, struct merge_commit *commit,
		      struct error *err);
/* Fails for a commit that is missing. */
int merge_commit_require(struct reader *reader, const struct merge_commit *commit,
			 struct error *err);

/*
 * Works towards `latest` for a commit and its ancestors. That takes all of history, so it goes only
 * as far as the merger's `credit` pays for, and the next call goes on from there.
 */
void merge_commit_find_latest(struct merger *merger, struct reader *reader,
			      struct merge_commit *commit);

#endif
