/* The threads of a walk. They start only once there is enough work to share. */
#ifndef COMMITGATE_REPO_WORKERS_H
#define COMMITGATE_REPO_WORKERS_H

#include "worklist.h"

/* Reads and visits until nothing is wanted. After one visit fails, the rest are left undone. */
void workers_run(struct worklist *work, struct repo *repo);

/* Visits one commit on this thread. */
int workers_visit(const struct walk_plan *plan, unsigned worker, struct reader *reader,
		  const struct loaded *commit, struct error *err);

#endif
