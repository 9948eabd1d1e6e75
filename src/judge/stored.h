/* Answers a rule's questions about a stored commit. Trees are read only if a rule asks. */
#ifndef COMMITGATE_JUDGE_STORED_H
#define COMMITGATE_JUDGE_STORED_H

#include "stored_paths.h"

struct stored {
	const struct walk_visit *visit;
	struct arena *scratch;
	struct stored_paths paths;
	struct map cited; /* From the ids that this commit cites to what they led to. */
};

/* Its `self` is a `struct stored`. */
extern const struct rule_queries stored_queries;

/* All the threads of a walk share `graph`. */
void stored_init(struct stored *stored, struct merge_graph *graph);
/* Moves on to another commit. */
void stored_begin(struct stored *stored, const struct walk_visit *visit, struct arena *scratch);
void stored_release(struct stored *stored);

#endif
