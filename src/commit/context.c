#include "commitgate/commit/context.h"

#include <stddef.h>

const char *const context_names[] = { "check",	     "pull-request", "merge-queue",
				      "push",	     "commit-msg",   "pre-push",
				      "pre-receive", "audit",	     NULL };
