/* The programs that this one was started by. */
#ifndef COMMITGATE_BASE_ANCESTOR_H
#define COMMITGATE_BASE_ANCESTOR_H

#include "commitgate/base/arena.h"

enum {
	ANCESTOR_FARTHEST = 16
};

/*
 * The command line of the nearest ancestor that runs the program `name`, with a NUL after each
 * word. Empty if there is none, or if the system does not show it.
 */
struct span ancestor_command(struct arena *arena, const char *name);

#endif
