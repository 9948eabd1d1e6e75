#include "commitgate/base/process.h"

#include <errno.h>

#include "child.h"
#include "commitgate/base/file.h"

enum {
	DEFAULT_OUTPUT_LIMIT = 64 * MEBIBYTE,
	TICK_MILLISECONDS = 50,
};

enum {
	OUTPUT,
	ERRORS
};

struct process_session {
	struct arena *arena;
	struct child *child;
	const char *name;
	unsigned seconds;
	size_t output_limit;
	int64_t deadline;
	struct buf streams[2];
	size_t consumed; /* The bytes of output that the caller has read. */
	bool has_exited;
	int status;
};

static size_t list_length(const char *const *list)
{
	size_t n = 0;

	while (list && list[n])
		n++;
	return n;
}

static bool has_variable(const char *const *list, const char *entry)
{
	bool (*equal)(struct span, struct span) = OS_IS_WINDOWS ? span_equal_nocase : span_equal;
	struct span name = { entry, strcspn(entry, "=") };

	for (; *list; list++)
		if (equal(name, (struct span){ *list, strcspn(*list, "=") }))
			return true;
	return false;
}

static const char *const *env_of(const struct process *process, struct arena *arena)
{
	const char *const *base = process->env ? process->env : child_inherited_env();
	const char *const *changes = process->env_changes;
	const char **env;
	size_t n = 0;

	if (!changes)
		return base;
	env = ARENA_ARRAY(arena, const char *, list_length(base) + list_length(changes) + 1);
	for (; *base; base++)
		if (!has_variable(changes, *base))
			env[n++] = *base;
	for (; *changes; changes++)
		if (strchr(*changes, '=') && !has_variable(changes + 1, *changes))
			env[n++] = *changes;
	return env;
}

/* Makes each file that `*argument` names available to the program. */
static int pass_file(const struct process *process, const char **argument, struct launch *launch,
		     struct arena *arena, struct error *err)
{
	static const char *const names[] = { PROCESS_FILE_0, PROCESS_FILE_1, PROCESS_FILE_2 };
	struct span word = span_of(*argument);

	for (size_t i = 0; i < PROCESS_FILES; i++) {
		struct span content = process->files[i].p ? process->files[i] : SPAN("");
		const char *path;

		if (!span_ends(word, span_of(names[i])))
			continue;
		if (CHILD_TAKES_FILES) {
			launch->files[i] = content;
			continue;
		}
		path = file_temporary(arena, "input", content, 0, err);
		if (!path)
			return -1;
		*argument =
			arena_format(arena, "%.*s%s",
				     SPAN_ARG(span_take(word, word.n - strlen(names[i]))), path);
	}
	return 0;
}

static void release_session(void *object)
{
	struct process_session *session = object;

	child_release(session->child);
	buf_release(&session->streams[OUTPUT]);
	buf_release(&session->streams[ERRORS]);
}

static struct process_session *start(const struct process *process, bool attached,
				     struct arena *arena, struct error *err)
{
	struct process_session *session = ARENA_NEW(arena, struct process_session);
	const char **argv = ARENA_ARRAY(arena, const char *, list_length(process->argv) + 1);
	struct launch launch = { .argv = argv,
				 .env = env_of(process, arena),
				 .directory = process->directory,
				 .attached = attached,
				 .grouped = process->seconds && !attached };

	for (size_t i = 0; process->argv[i]; i++) {
		argv[i] = process->argv[i];
		if (pass_file(process, &argv[i], &launch, arena, err) < 0)
			return NULL;
	}
	session->arena = arena;
	session->name = arena_copy(arena, span_of(argv[0])).p;
	session->seconds = attached ? 0 : process->seconds;
	session->output_limit =
		process->output_limit ? process->output_limit : DEFAULT_OUTPUT_LIMIT;
	session->child = child_start(&launch, arena);
	if (!session->child) {
		bool is_missing = errno == ENOENT && path_name(session->name) == session->name;

		error_fill(err, "missing-program", "cannot run %s: %s", session->name,
			   strerror(errno));
		if (is_missing)
			error_fill_hint(err, "Install %s and put it on PATH.", session->name);
		return NULL;
	}
	arena_defer(arena, release_session, session);
	return session;
}

struct process_session *process_start(const struct process *process, struct arena *arena,
				      struct error *err)
{
	return start(process, false, arena, err);
}

static struct span unread(const struct process_session *session)
{
	return span_skip(buf_span(&session->streams[OUTPUT]), session->consumed);
}

/* Starts the clock, and reuses the room of output that was read once that is worth the move. */
static void begin_call(struct process_session *session)
{
	struct buf *output = &session->streams[OUTPUT];
	struct span kept = unread(session);

	if (session->seconds)
		session->deadline = os_milliseconds() + (int64_t)session->seconds * 1000;
	if (session->consumed > kept.n) {
		memmove(output->p, kept.p, kept.n);
		output->n = kept.n;
		session->consumed = 0;
	}
}

static int check_limits(struct process_session *session, struct error *err)
{
	size_t limit = session->output_limit;

	if (unread(session).n > limit || session->streams[ERRORS].n > limit)
		error_fill(err, "too-large", "%s wrote more than the limit of %zu bytes",
			   session->name, limit);
	else if (session->seconds && os_milliseconds() > session->deadline)
		error_fill(err, "program-failed", "%s was stopped at the limit of %u second%s",
			   session->name, session->seconds, plural(session->seconds));
	else
		return 0;
	child_release(session->child);
	return -1;
}

/* 1 once it has written or read something, 0 if nothing more can be, -1 past a limit. */
static int exchange(struct process_session *session, struct span *input, struct error *err)
{
	for (;;) {
		enum exchange result;

		if (check_limits(session, err) < 0)
			return -1;
		result = child_exchange(session->child, input, session->streams,
					session->has_exited ? 0 : TICK_MILLISECONDS);
		if (result == EXCHANGE_MOVED)
			return 1;
		/* A daemon that it started may hold the pipes open long after it has exited. */
		if (result == EXCHANGE_ENDED || session->has_exited)
			return 0;
		session->has_exited = child_wait(session->child, 0, &session->status);
	}
}

int process_write(struct process_session *session, struct span text, struct error *err)
{
	int status = 1;

	begin_call(session);
	while (text.n && status > 0)
		status = exchange(session, &text, err);
	return status < 0 ? -1 : 0;
}

void process_close_input(struct process_session *session)
{
	child_close_input(session->child);
}

static int read_more(struct process_session *session, struct error *err)
{
	struct span nothing = NO_SPAN;

	return exchange(session, &nothing, err);
}

int process_read_until(struct process_session *session, char terminator, struct span *text,
		       struct error *err)
{
	size_t searched = 0;
	const char *end;

	begin_call(session);
	while (!(end = span_find_byte(span_skip(unread(session), searched), terminator))) {
		int status;

		searched = unread(session).n;
		status = read_more(session, err);
		if (status <= 0)
			return status;
	}
	*text = span_between(unread(session).p, end);
	session->consumed += text->n + 1;
	return 1;
}

int process_read(struct process_session *session, size_t size, struct span *text, struct error *err)
{
	begin_call(session);
	while (unread(session).n < size) {
		int status = read_more(session, err);

		if (status <= 0)
			return status;
	}
	*text = span_take(unread(session), size);
	session->consumed += size;
	return 1;
}

static int wait_for_end(struct process_session *session, struct process *ended, struct error *err)
{
	int status;

	child_close_input(session->child);
	while ((status = read_more(session, err)) > 0)
		continue;
	while (!status && !child_wait(session->child, session->seconds ? TICK_MILLISECONDS : -1,
				      &session->status))
		status = check_limits(session, err);
	ended->status = session->status;
	ended->output = arena_copy(session->arena, unread(session));
	ended->errors = arena_copy(session->arena, buf_span(&session->streams[ERRORS]));
	release_session(session);
	if (!status && session->status < 0)
		return error_set(err, "program-failed", "%s was killed by signal %d", session->name,
				 -session->status);
	return status;
}

int process_finish(struct process_session *session, struct process *ended, struct error *err)
{
	begin_call(session);
	return wait_for_end(session, ended, err);
}

int process_run_all(struct process *processes, size_t count, struct arena *arena, struct error *err)
{
	struct process_session *session = process_start(processes, arena, err);

	if (!session || process_write(session, processes->input, err) < 0)
		return -1;
	process_close_input(session);
	if (count > 1 && process_run_all(processes + 1, count - 1, arena, err) < 0) {
		release_session(session);
		return -1;
	}
	return wait_for_end(session, processes, err);
}

int process_run(struct process *process, struct arena *arena, struct error *err)
{
	return process_run_all(process, 1, arena, err);
}

int process_run_attached(struct process *process, struct arena *arena, struct error *err)
{
	struct process_session *session = start(process, true, arena, err);

	return session ? wait_for_end(session, process, err) : -1;
}

const char *const *process_shell(struct arena *arena, const char *command,
				 const char *const *arguments)
{
	enum {
		LEADING = 4
	};
	size_t count = list_length(arguments);
	const char **argv = ARENA_ARRAY(arena, const char *, LEADING + count + 1);

	argv[0] = OS_IS_WINDOWS ? "sh" : "/bin/sh";
	argv[1] = "-c";
	argv[2] = count ? arena_format(arena, "%s \"$@\"", command) : command;
	argv[3] = command;
	for (size_t i = 0; i < count; i++)
		argv[LEADING + i] = arguments[i];
	return argv;
}

static bool is_shell_safe(char c)
{
	return ascii_is_alnum(c) || (c && strchr("_-+=.,:/@", c));
}

const char *shell_quote(struct arena *arena, struct span word)
{
	struct buf out = { 0 };

	if (word.n && span_while(word, is_shell_safe).n == word.n)
		return arena_copy(arena, word).p;
	buf_putc(&out, '\'');
	for (size_t i = 0; i < word.n; i++) {
		if (word.p[i] == '\'')
			buf_puts(&out, "'\\'");
		buf_putc(&out, word.p[i]);
	}
	buf_putc(&out, '\'');
	return buf_finish(&out, arena).p;
}
