/* Running another program, with no shell and no temporary files. */
#ifndef COMMITGATE_BASE_PROCESS_H
#define COMMITGATE_BASE_PROCESS_H

#include "commitgate/base/arena.h"
#include "commitgate/base/error.h"

/* The names under which the program finds `files`. */
#define PROCESS_FILE_0 "/dev/fd/3"
#define PROCESS_FILE_1 "/dev/fd/4"

struct process {
	const char *const *argv; /* NULL-terminated; argv[0] is looked up in PATH. */
	const char *const *env;	 /* NULL-terminated, or NULL to inherit. */
	struct span input, files[2];

	/* Set by process_run(). */
	struct span output, errors;
	int status;
};

/* Fails only if the program cannot be run to its end; its exit code is in `status`. */
int process_run(struct process *process, struct arena *arena, struct error *err);
/* The same for one or more programs, side by side. */
int process_run_all(struct process *processes, size_t count, struct arena *arena,
		    struct error *err);

/* Quotes `word` for a POSIX shell, if it needs that. */
const char *shell_quote(struct arena *arena, struct span word);

#endif
