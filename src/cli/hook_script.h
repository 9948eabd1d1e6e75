/* The scripts that 'hook install' writes. */
#ifndef COMMITGATE_CLI_HOOK_SCRIPT_H
#define COMMITGATE_CLI_HOOK_SCRIPT_H

#include "commitgate/base/arena.h"

/* A hook that was there first is kept beside ours, under its name with this ending. */
#define CHAINED_SUFFIX ".chained"
/* The pre-commit framework does the same with this ending. */
#define LEGACY_SUFFIX ".legacy"

struct hook {
	const char *name;
	const char *command; /* What it asks of commitgate. */
	bool reads_ref_lines;
	bool runs_in_git_dir;
};

/* `call` is commitgate's arguments. `chained` is the text of the hook to run too, or absent. */
struct span hook_script(struct arena *arena, const struct hook *hook, const char *call,
			struct span chained);
/* Whether this is a script of any release, just as that wrote it. */
bool hook_script_is_ours(struct arena *arena, struct span text);
/* Whether the pre-commit framework wrote it. */
bool hook_script_is_pre_commit(struct span text);

#endif
