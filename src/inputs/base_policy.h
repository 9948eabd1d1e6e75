/* An organisation's policy, over which the repository's own is merged. */
#ifndef COMMITGATE_INPUTS_BASE_POLICY_H
#define COMMITGATE_INPUTS_BASE_POLICY_H

#include "commitgate/inputs/inputs.h"

struct base_policy {
	const char *name;	  /* A built-in policy's or a file's; NULL if there is none. */
	struct input_files files; /* The revision whose submodules it may lie in. */
	bool is_gate;
	struct oid trusted; /* In a gate. It differs from that revision while a change is vetted. */
};

/* Finds the one that `given` names, or else the environment, or else git's settings. */
struct base_policy base_policy_find(const char *given, const struct input_files *trusted,
				    bool is_gate);
/* Merges it in, and adds the files that it reads to `used`. */
int base_policy_add(const struct base_policy *base, struct policy *policy, struct used_files *used,
		    struct error *err);

#endif
