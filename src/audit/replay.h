/* Setting up the audit that one repository's report describes. */
#ifndef COMMITGATE_AUDIT_REPLAY_H
#define COMMITGATE_AUDIT_REPLAY_H

#include "compare.h"

/* Sets the error for a report that cannot be read. Returns -1. */
static inline int report_is_malformed(struct error *err, const char *field)
{
	return error_set(err, "invalid-report", "the report's '%s' is missing or malformed", field);
}

/* The directory that the files of an open repository are named from. */
static inline const char *replay_top(const struct run *run)
{
	return repo_work_tree(run->repo) ? repo_work_tree(run->repo) : "";
}

/*
 * Adds the policies and baseline of a report, unless the user gave others. Their names are seen
 * from `directory`, or with NULL from the current one.
 */
int replay_inputs(json_t *report, const char *directory, struct run_options *options,
		  struct arena *arena, struct error *err);
/* The same for the base policy alone, which each repository's git settings may have named. */
int replay_base_policy(json_t *report, const char *directory, struct run_options *options,
		       struct arena *arena, struct error *err);
/* Pins the range and the revision of the policy. `run` has its repository open. */
int replay_range(json_t *report, struct run *run, struct run_options *options,
		 struct verification *result, struct error *err);
/* Pins the later remediations, and sets the flags that decide what is judged. */
int replay_judging(const struct outline *report, struct run *run, struct run_options *options,
		   struct verification *result, struct error *err);

#endif
