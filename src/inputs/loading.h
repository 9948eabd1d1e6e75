/* What the steps of inputs_load() share. */
#ifndef COMMITGATE_INPUTS_LOADING_H
#define COMMITGATE_INPUTS_LOADING_H

#include "base_policy.h"
#include "load.h"

struct loading {
	struct inputs *inputs;
	struct input_names names;
	struct base_policy base;
	const struct trust *trust;
	bool is_server;
	struct input_files trusted;
	VEC(struct input_change) changes;  /* Those that could reach the trusted files. */
	const struct input_change *change; /* The one that may supply an input, or NULL. */
	struct input_files proposed;	   /* Its files. */
	struct error *err;
};

/* choose.c: loads each input from the side that is to supply it. */
int choose_inputs(struct loading *loading);

/* vet.c */
/* The files as they would be once the change had landed. */
struct input_files vet_files_after(const struct loading *loading,
				   const struct input_change *change);
/* As load_policy(). In a gate, the revisions that the policy names must exist too. */
int vet_load_policy(const struct loading *loading, struct inputs *inputs, struct input_files *files,
		    struct error *err);
/* Makes each `before` that names nothing here hold for no commit. Returns whether any did. */
bool vet_disable_unknown_revisions(struct policy *policy, struct repo *repo);
/* Adds a refusal for each change that would leave an input unusable. */
int vet_changes(struct loading *loading);

#endif
