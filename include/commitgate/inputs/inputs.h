/* The one loader of the policy, all that it names, the mailmap and the baseline. */
#ifndef COMMITGATE_INPUTS_INPUTS_H
#define COMMITGATE_INPUTS_INPUTS_H

#include "commitgate/inputs/baseline.h"
#include "commitgate/inputs/files.h"
#include "commitgate/policy/policy.h"
#include "commitgate/select/selection.h"

struct input_names {
	VEC(const char *) policies; /* Built-in names or paths, as the user gave them. */
	const char *policy_ref;
	const char *baseline;
	const char *base_policy; /* As given by a flag, or NULL. */
	bool allow_programs;

	/* The loader sets these, in a copy of its own. */
	const struct base_policy *base; /* NULL if there is none. */
	bool adds_default; /* The policy is merged over `default`, whatever else there is. */
};

/* Zero is ready for inputs_load(). */
struct inputs {
	struct policy policy;
	struct mailmap mailmap;
	struct map baseline; /* Its keys are made by baseline_key(). */

	struct input_files files; /* Where the policy came from. */
	struct used_files used;
	const char *base_name; /* Of the base policy, or NULL. */
	const char *digest;    /* Of the policy. */

	/*
	 * Set if the trusted side could not supply an input, so that the change did. The commits
	 * must then pass this policy too, and nothing that the change brings excuses them from it.
	 */
	struct inputs *floor;
	bool is_proposed;	 /* The policy itself is not the trusted side's. */
	const char *note;	 /* Says so in words, or is NULL. */
	struct finding *refusal; /* Set if the change would leave an input unusable. */
};

/*
 * Loads the inputs from where the selection's trust points, and vets its changes to them. `repo`
 * may be NULL outside a gate, if no --policy-ref is given.
 */
int inputs_load(struct inputs *inputs, struct arena *arena, const struct input_names *names,
		struct repo *repo, const char *root, const struct selection *selection,
		struct error *err);
void inputs_release(struct inputs *inputs);

/* Whether any rule of the policy could ask which branch holds the commits. */
bool policy_reads_topic(const struct policy *policy);
struct branch_policy inputs_branch_policy(const struct inputs *inputs);

#endif
