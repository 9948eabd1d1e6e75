/* The files that judging depends on, from the working tree or from a trusted revision. */
#ifndef COMMITGATE_CHECK_INPUTS_H
#define COMMITGATE_CHECK_INPUTS_H

#include "commitgate/check/selection.h"
#include "commitgate/policy/policy.h"

enum {
	BASELINE_SIZE_LIMIT = 1024 * 1024 * 1024
};

/* Where files inside the repository are read. Those outside it always come from the disk. */
struct source {
	struct arena *arena;
	const char *root;  /* The top of the working tree; NULL in a bare repository. */
	struct repo *repo; /* Needed only with `at_revision`. */
	bool at_revision;
	struct oid revision;
};

struct input_names {
	VEC(const char *) policies; /* Built-in names or paths, as the user gave them. */
	const char *policy_ref;
	const char *baseline;
};

/* Zero is ready for inputs_load(). */
struct inputs {
	struct policy policy;
	struct mailmap mailmap;
	struct span baseline; /* Absent unless one was named. */
	struct source source;
	const char *note; /* Says so if the policy is the proposed one. */
};

/* `repo` may be NULL if the selection has no base and no --policy-ref is given. */
int inputs_load(struct inputs *inputs, struct arena *arena, const struct input_names *names,
		struct repo *repo, const char *root, const struct selection *selection,
		struct error *err);
void inputs_release(struct inputs *inputs);

/* Loads the policy that `names` would give at another revision, to see whether it is valid. */
int inputs_try_policy(const struct inputs *inputs, const struct input_names *names,
		      const struct oid *revision, struct error *err);
/* Finds the repository's own policy file: 1 with its name, 0 if there is none, -1 on error. */
int source_find_policy(struct source *source, const char **name, struct error *err);
/* A user's path as seen from the top of the repository, or absolute if it lies outside. */
const char *source_name_of(const struct source *source, const char *path);

#endif
