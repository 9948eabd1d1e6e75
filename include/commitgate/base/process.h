/* Running other programs. Any thread may do so, with an arena and a session of its own. */
#ifndef COMMITGATE_BASE_PROCESS_H
#define COMMITGATE_BASE_PROCESS_H

#include "commitgate/base/arena.h"
#include "commitgate/base/error.h"

/* At the end of an argument, each stands for the path of one of `files`. */
#define PROCESS_FILE_0 "/dev/fd/3"
#define PROCESS_FILE_1 "/dev/fd/4"
#define PROCESS_FILE_2 "/dev/fd/5"

/* A NULL-terminated list for `argv`, `env` or `env_changes`. */
#define PROCESS_LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

enum {
	PROCESS_FILES = 3
};

/* Only `argv` is required. */
struct process {
	const char *const *argv;	/* Without a slash, argv[0] is looked up in PATH. */
	const char *const *env;		/* The whole environment, or NULL to inherit. */
	const char *const *env_changes; /* "NAME=value" sets a variable, and "NAME" removes it. */
	const char *directory;		/* Where it runs, or NULL for here. */
	struct span input, files[PROCESS_FILES];
	/* Past either limit it is killed, and the call fails. */
	unsigned seconds;    /* 0 for none. With a limit, it cannot use the terminal. */
	size_t output_limit; /* Bytes of output, or of errors, not yet read. 0 for 64 MiB. */

	/* Set once it has ended. Both texts end in a NUL. */
	struct span output, errors;
	int status;
};

/* Fails only if the program cannot be run to its end; its exit code is in `status`. */
int process_run(struct process *process, struct arena *arena, struct error *err);
/* The same for one or more programs, side by side. */
int process_run_all(struct process *processes, size_t count, struct arena *arena,
		    struct error *err);
/*
 * The same for a program that talks to the user, such as an editor. It shares our standard streams
 * and takes the keyboard's interrupts. `input` and the limits do not apply.
 */
int process_run_attached(struct process *process, struct arena *arena, struct error *err);

/* The `argv` that runs a configured command as git does: by `sh -c`, with `arguments` added. */
const char *const *process_shell(struct arena *arena, const char *command,
				 const char *const *arguments);
/* Quotes `word` for a POSIX shell, if it needs that. */
const char *shell_quote(struct arena *arena, struct span word);

/*
 * A program that keeps running while we write to it and read from it. It cannot block us by
 * writing first: its output is collected meanwhile. `seconds` bounds each call.
 */
struct process_session;

/*
 * NULL on error. `process` is copied, and its `input` is not used. Releasing the arena kills a
 * program that was not finished.
 */
struct process_session *process_start(const struct process *process, struct arena *arena,
				      struct error *err);
/* Writes all of `text`. If the program has stopped reading, the rest is dropped. 0 or -1. */
int process_write(struct process_session *session, struct span text, struct error *err);
/* Tells the program that no more input will come. */
void process_close_input(struct process_session *session);
/*
 * These give 1 with text that is valid until the next call on the session, 0 if the output ended
 * first, or -1 on error. The first reads through `terminator` and leaves it out of the text.
 */
int process_read_until(struct process_session *session, char terminator, struct span *text,
		       struct error *err);
int process_read(struct process_session *session, size_t size, struct span *text,
		 struct error *err);
/*
 * Closes its input and waits for its end, like process_run(). `ended` gets the status, the errors
 * and the output that was not read, which last as long as the arena. Call this at most once.
 */
int process_finish(struct process_session *session, struct process *ended, struct error *err);

#endif
