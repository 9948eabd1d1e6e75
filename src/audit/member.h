/* One repository of an audit of several. */
#ifndef COMMITGATE_AUDIT_MEMBER_H
#define COMMITGATE_AUDIT_MEMBER_H

#include "commitgate/audit/many.h"

struct member {
	struct listed_repository place;
	size_t listed; /* Its place in the list, or its superproject's. */

	/* For a submodule. */
	bool is_submodule;
	const struct error *error; /* Why it cannot be audited, or NULL. */
	const char *inherited;	   /* The path of the superproject's policy, or NULL. */
	bool cannot_inherit;	   /* There is such a policy, but not on the disk. */

	struct member *first_submodule, *next;
	struct part *part; /* Set once it is audited. */
};

/* Gives the member of a finished run a submodule for each pin that moved. The arena owns them. */
int submodules_find(struct member *member, struct run *run, struct arena *arena, struct error *err);
/* Gives an open submodule the superproject's policy, unless it has its own. */
int submodule_choose_policy(struct member *member, struct run *run, struct run_options *options,
			    struct error *err);

#endif
