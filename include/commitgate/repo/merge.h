/* What a merge commit changes by itself, found by merging its parents again in memory. */
#ifndef COMMITGATE_REPO_MERGE_H
#define COMMITGATE_REPO_MERGE_H

#include "commitgate/repo/tree.h"

/* The commits that have been read in search of merge bases. Threads may share one. */
struct merge_graph;
struct merge_graph *merge_graph_new(void);
void merge_graph_free(struct merge_graph *graph);

/* One thread's working state. Set `graph` and `trees`, and leave the rest zero. */
struct merger {
	struct merge_graph *graph;
	struct tree_cache *trees;
	VEC(unsigned char) marks; /* For each commit of the graph. */
};

enum merge_effort {
	/* Takes each file that both sides changed for a conflict, without reading it. */
	MERGE_TREES_ONLY,
	MERGE_EXACT,
};

/* No path is in both lists. */
struct merge_changes {
	struct path_list own;	    /* Where the commit differs from the automatic merge. */
	struct path_list conflicts; /* Where there is no automatic merge. */
};

/*
 * Fills `changes` for a commit of two or more parents. `arena` holds the text of the paths. It is
 * an error if the clone lacks what the answer depends on.
 */
int merge_find_changes(struct merger *merger, struct reader *reader,
		       const struct commit_header *header, enum merge_effort effort,
		       struct arena *arena, struct merge_changes *changes, struct error *err);
void merge_changes_release(struct merge_changes *changes);
void merger_release(struct merger *merger);

#endif
