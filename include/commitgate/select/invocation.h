/* How the user called the git that is running this hook, for what git does not tell a hook. */
#ifndef COMMITGATE_SELECT_INVOCATION_H
#define COMMITGATE_SELECT_INVOCATION_H

#include "commitgate/base/arena.h"

/*
 * The words after `command`, such as "push", with a NUL after each. Absent if git is running
 * another command, or if the system does not show it.
 */
struct span invocation_arguments(struct arena *arena, const char *command);
/* The path that `git commit --template` was given, or NULL. */
const char *invocation_template(struct arena *arena);

#endif
