/* What a merge commit changes by itself, found by merging its parents again in memory. */
#ifndef COMMITGATE_REPO_MERGE_H
#define COMMITGATE_REPO_MERGE_H

#include "commitgate/repo/tree.h"

/* The parents, dates and trees of the commits that have been read. Threads may share one. */
struct merge_graph;
struct merge_graph *merge_graph_new(void);
void merge_graph_free(struct merge_graph *graph);
/* Saves the graph from reading a commit. Until the graph is first used, it declines with false. */
bool merge_graph_offer(struct merge_graph *graph, const struct oid *id,
		       const struct commit_header *header);

struct merge_commits {
	struct merge_commit **at;
	size_t n, capacity;
};

/* One thread's working state. Set `graph` and `trees`, and leave the rest zero. */
struct merger {
	struct merge_graph *graph;
	struct tree_cache *trees;
	VEC(unsigned char) marks;     /* For each commit of the graph. */
	struct merge_commits undated; /* A line of ancestors whose latest dates are being found. */
	size_t credit;		      /* Steps that searches took, and that may be spent on that. */
};

/* The tree of one of a commit's parents. For a root commit, that is the empty tree. */
int merger_parent_tree(struct merger *merger, struct reader *reader,
		       const struct commit_header *header, size_t index, struct oid *tree,
		       struct error *err);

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
