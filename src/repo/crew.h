/* The threads of a walk. They start only once there is a full batch of work. */
#ifndef COMMITGATE_REPO_CREW_H
#define COMMITGATE_REPO_CREW_H

#include "graph.h"

struct crew;

struct crew *crew_new(struct repo *repo, struct graph *graph, const struct range *range,
		      const struct walk_plan *plan);
/* Has a commit visited, and takes over its object. For a walk that does its own reading. */
void crew_submit(struct crew *crew, const struct loaded *commit);
/* Has a commit and all of its ancestors read and visited, in any order, by crew_finish(). */
void crew_add_ancestry(struct crew *crew, struct walk_node *tip);
/* Does the remaining work and frees the crew. After one visit fails, the rest are left undone. */
void crew_finish(struct crew *crew);

/* Visits one commit on this thread. */
int crew_visit(const struct walk_plan *plan, unsigned worker, struct reader *reader,
	       const struct loaded *commit, struct error *err);

#endif
