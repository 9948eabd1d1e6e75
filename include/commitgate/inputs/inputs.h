/* The files that judging depends on, from the working tree or from a trusted revision. */
#ifndef COMMITGATE_INPUTS_INPUTS_H
#define COMMITGATE_INPUTS_INPUTS_H

#include "commitgate/inputs/baseline.h"
#include "commitgate/policy/policy.h"
#include "commitgate/select/selection.h"

/* Where files inside the repository are read. Those outside it always come from the disk. */
struct input_files {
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
	struct map baseline; /* Its keys are made by baseline_key(). */
	struct input_files files;
	const char *digest; /* Of the policy. */
	const char *note;   /* Says so if the policy is the proposed one. */
};

/* `repo` may be NULL if the selection has no base and no --policy-ref is given. */
int inputs_load(struct inputs *inputs, struct arena *arena, const struct input_names *names,
		struct repo *repo, const char *root, const struct selection *selection,
		struct error *err);
void inputs_release(struct inputs *inputs);

/* Makes a finding of a change that leaves the policy invalid. `boundary` is where it branched. */
int inputs_vet(const struct inputs *inputs, const struct input_names *names,
	       const struct selection *selection, const struct oid_list *boundary,
	       struct finding **finding, struct error *err);
/* Loads the policy that `names` would give at another revision, to see whether it is valid. */
int inputs_try_policy(const struct inputs *inputs, const struct input_names *names,
		      const struct oid *revision, struct error *err);
/* Finds the repository's own policy file: 1 with its name, 0 if there is none, -1 on error. */
int input_files_find_policy(struct input_files *files, const char **name, struct error *err);
/* A user's path as seen from the top of the repository, or absolute if it lies outside. */
const char *input_files_name(const struct input_files *files, const char *path);

#endif
