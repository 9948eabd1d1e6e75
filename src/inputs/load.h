/* Loading each input from one place. choose.c decides which place. */
#ifndef COMMITGATE_INPUTS_LOAD_H
#define COMMITGATE_INPUTS_LOAD_H

#include "commitgate/inputs/inputs.h"

/* Each replaces what `inputs` held, and adds the files that it reads to `inputs->used`. */

/* Returns 1, or 0 if the repository has no policy there and none is named; or -1. */
int load_policy(struct inputs *inputs, struct input_files *files, const struct input_names *names,
		struct error *err);
int load_mailmap(struct inputs *inputs, struct input_files *files, struct error *err);
/* The inputs besides the policy: the mailmap and the baseline. */
int load_rest(struct inputs *inputs, struct input_files *files, const struct input_names *names,
	      struct error *err);

#endif
