/* Finds the commits of a range, inflating each once and visiting it on the way. */
#ifndef COMMITGATE_REPO_WALK_H
#define COMMITGATE_REPO_WALK_H

#include "commitgate/repo/range.h"
#include "commitgate/repo/reader.h"

enum {
	WALK_MOST_JOBS = 256
};

struct walk_node {
	struct oid id;
	bool visited;
	uint16_t flags; /* The walk's own. */
	uint32_t parent_count;
	int64_t time;
	struct walk_node **parents;
	struct loaded *commit; /* The walk's own. */
	void *result;	       /* Whatever the visitor left. */
};

/* One commit, as a visitor gets it. All of it is borrowed. */
struct walk_visit {
	unsigned worker; /* Below the plan's `jobs`. One worker makes one visit at a time. */
	struct reader *reader;
	const struct oid *id;
	const struct object *object;
	const struct commit_header *header;
};

struct walk_plan {
	/*
	 * Called on any thread and in any order, for each commit of the range and perhaps for a few
	 * that turn out to be excluded. Sets `*result`, or fails and so fails the walk.
	 */
	int (*visit)(void *context, const struct walk_visit *visit, void **result,
		     struct error *err);
	/*
	 * If set, sees commits newest first and ends the walk before the first that it accepts.
	 * Such a walk also ends quietly where a shallow clone does.
	 */
	bool (*stop)(void *context, const struct oid *commit);
	/*
	 * If set, is shown each commit that is read, in the range or not, on any thread. It returns
	 * whether visits look at other commits and at trees. The reading then runs far ahead of
	 * them.
	 */
	bool (*notice)(void *context, const struct oid *commit, const struct commit_header *header);
	void *context;
	unsigned jobs;
};

struct walk {
	VEC(struct walk_node *) commits; /* In the order of `git rev-list`. */
	struct oid_list boundary;	 /* Excluded commits that the range touches. */
	struct arena arena;
};

/*
 * Fails unless it can show that `commits` is the whole range. Neither the result nor the error
 * depends on the number of jobs. Release the walk in either case.
 */
int walk_run(struct walk *walk, struct repo *repo, const struct range *range,
	     const struct walk_plan *plan, struct error *err);
void walk_release(struct walk *walk);
bool walk_includes(const struct walk_node *node);

#endif
