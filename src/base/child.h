/* The system's side of process.c: child_posix.c or child_windows.c. */
#ifndef COMMITGATE_SRC_BASE_CHILD_H
#define COMMITGATE_SRC_BASE_CHILD_H

#include "commitgate/base/os.h"
#include "commitgate/base/process.h"

/* Whether child_start() can hand over files in memory, under the PROCESS_FILE names themselves. */
#ifdef __linux__
#define CHILD_TAKES_FILES true
#else
#define CHILD_TAKES_FILES false
#endif

enum {
	CHILD_CHUNK = 64 * 1024
};

struct child;

struct launch {
	const char *const *argv, *const *env;
	const char *directory;
	struct span files[PROCESS_FILES]; /* Absent ones are not passed. */
	bool attached;			  /* It shares our streams, and has no pipes. */
	bool grouped;			  /* Killing it also kills what it started. */
};

/* Our own environment. */
const char *const *child_inherited_env(void);
/* NULL with errno set on failure. */
struct child *child_start(const struct launch *launch, struct arena *arena);

enum exchange {
	EXCHANGE_MOVED,
	EXCHANGE_IDLE,
	EXCHANGE_ENDED, /* There is nothing left to write, and both outputs have ended. */
};

/*
 * Waits at most `milliseconds` to write some of `*input`, which it shortens, or to read something.
 * `outputs` takes stdout and stderr. Input that can never be delivered is dropped.
 */
enum exchange child_exchange(struct child *child, struct span *input, struct buf outputs[2],
			     int milliseconds);
void child_close_input(struct child *child);
/*
 * Whether it has ended within `milliseconds`; -1 waits for ever. `status` is then its exit code, or
 * minus the signal that killed it.
 */
bool child_wait(struct child *child, int milliseconds, int *status);
/* Kills it unless it has ended, and closes its pipes. Calling this again does nothing. */
void child_release(struct child *child);

#endif
