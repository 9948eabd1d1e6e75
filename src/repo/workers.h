/* The threads of a walk. They start only once there is a full batch of work. */
#ifndef COMMITGATE_REPO_WORKERS_H
#define COMMITGATE_REPO_WORKERS_H

#include "graph.h"

struct workers;

struct workers *workers_new(struct repo *repo, struct graph *graph, const struct range *range,
			    const struct walk_plan *plan);
/* Reads the commit of a node, for a walk that does its own reading. False if that fails. */
bool workers_read(struct workers *workers, struct loaded *commit);
/* Has a commit visited, and takes over its object. */
void workers_submit(struct workers *workers, const struct loaded *commit);
/* Has a commit and all of its ancestors read and visited, in any order, by workers_finish(). */
void workers_add_ancestry(struct workers *workers, struct walk_node *tip);
/* Does the remaining work and frees the workers. After one visit fails, the rest are left undone.
 */
void workers_finish(struct workers *workers);

/* Visits one commit on this thread. */
int workers_visit(const struct walk_plan *plan, unsigned worker, struct reader *reader,
		  const struct loaded *commit, struct error *err);

#endif
