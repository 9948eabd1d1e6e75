/* The walk of a range that has a lower bound: newest first, painting what is excluded. */
#ifndef COMMITGATE_REPO_BOUNDED_H
#define COMMITGATE_REPO_BOUNDED_H

#include "workers.h"

struct node_list {
	struct walk_node **at;
	size_t n, capacity;
};

/* Visits the commits that seem to be in the range. `*read` gets every commit that it took in. */
void bounded_walk(struct worklist *work, struct repo *repo, struct node_list *read);

/*
 * An excluded commit that could not be read and that may lead to commits of the range, which would
 * then not belong to it. NULL if there is none.
 */
struct walk_node *bounded_find_doubt(const struct walk *walk, const struct node_list *read);

#endif
