#include <errno.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>

#include "child.h"
#include "commitgate/base/file.h"
#include "windows_shared.h"

enum {
	STREAMS = 3
};

/* Our end of a pipe. Only a named pipe can be waited on together with others. */
struct channel {
	HANDLE pipe; /* NULL once closed. */
	OVERLAPPED request;
	bool is_pending;
	char *bytes;
};

struct child {
	HANDLE process, job;
	struct channel channels[STREAMS];
	bool attached, has_ended;
	int status;
};

static const char *find_in(struct arena *arena, const char *directory, const char *name)
{
	const char *path = path_join(arena, directory, name);
	const char *program = arena_format(arena, "%s.exe", path);

	if (os_is_executable(program))
		return program;
	return os_is_executable(path) ? path : NULL;
}

/* Windows itself would look in the current directory first, where a commit could put a git.exe. */
static const char *find_on_path(struct arena *arena, const char *name)
{
	struct span rest = span_of(environment("PATH")), entry;
	const char *found = NULL;

	while (!found && span_next(&rest, OS_LIST_SEPARATOR, &entry)) {
		const char *directory;

		if (span_eat(&entry, SPAN("\"")) && entry.n)
			entry.n--;
		directory = arena_copy(arena, entry).p;
		if (path_is_absolute(directory))
			found = find_in(arena, directory, name);
	}
	return found;
}

/* Git for Windows brings sh, gpgv and ssh-keygen, but puts only git on PATH. */
static const char *find_program(struct arena *arena, const char *name)
{
	static const char *const beside_git[] = { "../../bin", "../../usr/bin",
						  "../../../usr/bin" };
	const char *found = find_on_path(arena, name);
	const char *git = found ? NULL : find_on_path(arena, "git");

	for (size_t i = 0; git && !found && i < COUNT_OF(beside_git); i++)
		found = find_in(arena, path_join(arena, git, beside_git[i]), name);
	return found;
}

/* The name of the program on a script's #! line, or NULL. As in git, its directory is ignored. */
static const char *interpreter_of(struct arena *arena, const char *path)
{
	char start[256];
	int fd = os_open_to_read(path);
	ptrdiff_t size = fd < 0 ? 0 : os_read(fd, start, sizeof(start));
	struct span rest = { start, size > 0 ? (size_t)size : 0 }, line, word;
	const char *name = NULL;

	if (fd >= 0)
		os_close(fd);
	if (!span_eat(&rest, SPAN("#!")) || !span_next_line(&rest, &line))
		return NULL;
	while ((!name || !strcmp(name, "env") || name[0] == '-') && span_next_word(&line, &word))
		name = path_name(arena_copy(arena, word).p);
	return name;
}

/* Always quoted, or the shell of Git for Windows would expand braces and stars in it. */
static void add_argument(struct buf *line, const char *argument)
{
	size_t backslashes = 0;

	buf_puts(line, line->n ? " \"" : "\"");
	for (; *argument; argument++) {
		if (*argument == '"')
			buf_repeat(line, '\\', backslashes + 1);
		backslashes = *argument == '\\' ? backslashes + 1 : 0;
		buf_putc(line, *argument);
	}
	buf_repeat(line, '\\', backslashes);
	buf_putc(line, '"');
}

struct command {
	WCHAR *program, *line;
};

static bool find_command(const struct launch *launch, struct arena *arena, struct command *command)
{
	const char *name = launch->argv[0], *interpreter;
	const char *program =
		path_name(name) == name
			? find_program(arena, name)
			: find_in(arena, launch->directory ? launch->directory : "", name);
	const char *script = NULL;
	struct buf line = { 0 };

	if (program && (interpreter = interpreter_of(arena, program))) {
		script = path_real(arena, program);
		program = find_program(arena, interpreter);
	}
	if (!program)
		return false;
	add_argument(&line, program);
	if (script)
		add_argument(&line, script);
	for (size_t i = 1; launch->argv[i]; i++)
		add_argument(&line, launch->argv[i]);
	*command = (struct command){ windows_widen(arena, span_of(program)),
				     windows_widen(arena, buf_finish(&line, arena)) };
	return true;
}

static WCHAR *environment_block(const char *const *env, struct arena *arena)
{
	struct buf block = { 0 };
	bool has_root = false;

	for (; *env; env++) {
		has_root |= span_starts_nocase(span_of(*env), SPAN("SystemRoot="));
		buf_add(&block, (struct span){ *env, strlen(*env) + 1 });
	}
	/* Many of the system's libraries do not load without it. */
	if (!has_root && environment("SystemRoot"))
		buf_format(&block, "SystemRoot=%s", environment("SystemRoot"));
	return windows_widen(arena, buf_finish(&block, arena));
}

static HANDLE or_null(HANDLE handle)
{
	return handle == INVALID_HANDLE_VALUE ? NULL : handle;
}

/* Returns the child's end, or NULL. */
static HANDLE open_channel(struct channel *channel, int stream, struct arena *arena)
{
	static atomic_uint pipes;
	SECURITY_ATTRIBUTES inherited = { .nLength = sizeof(inherited), .bInheritHandle = TRUE };
	const char *name = arena_format(arena, "\\\\.\\pipe\\commitgate-%lu-%u",
					GetCurrentProcessId(), pipes++);
	bool writes = stream == OS_STDIN;

	channel->bytes = arena_alloc(arena, CHILD_CHUNK);
	channel->request.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL);
	channel->pipe = or_null(
		CreateNamedPipeA(name,
				 (writes ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
					 FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
				 PIPE_REJECT_REMOTE_CLIENTS, 1, CHILD_CHUNK, CHILD_CHUNK, 0, NULL));
	if (!channel->pipe || !channel->request.hEvent)
		return NULL;
	return or_null(CreateFileA(name,
				   writes ? GENERIC_READ | FILE_WRITE_ATTRIBUTES
					  : GENERIC_WRITE | FILE_READ_ATTRIBUTES,
				   0, &inherited, OPEN_EXISTING, 0, NULL));
}

static void close_channel(struct channel *channel)
{
	DWORD moved;

	if (channel->is_pending && CancelIoEx(channel->pipe, &channel->request))
		GetOverlappedResult(channel->pipe, &channel->request, &moved, TRUE);
	if (channel->pipe)
		CloseHandle(channel->pipe);
	if (channel->request.hEvent)
		CloseHandle(channel->request.hEvent);
	*channel = (struct channel){ 0 };
}

/* Closing the job, even by our own death, kills all that is in it. */
static HANDLE confine(HANDLE process)
{
	JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
		.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	};
	HANDLE job = CreateJobObjectA(NULL, NULL);

	SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
	AssignProcessToJobObject(job, process);
	return job;
}

static bool spawn(struct child *child, const struct launch *launch, const struct command *command,
		  HANDLE theirs[STREAMS], struct arena *arena)
{
	STARTUPINFOW startup = { .cb = sizeof(startup),
				 .dwFlags = STARTF_USESTDHANDLES,
				 .hStdInput = theirs[OS_STDIN],
				 .hStdOutput = theirs[OS_STDOUT],
				 .hStdError = theirs[OS_STDERR] };
	PROCESS_INFORMATION started;

	if (!CreateProcessW(command->program, command->line, NULL, NULL, TRUE,
			    CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED,
			    environment_block(launch->env, arena),
			    launch->directory ? windows_widen(arena, span_of(launch->directory))
					      : NULL,
			    &startup, &started))
		return false;
	child->process = started.hProcess;
	if (launch->grouped)
		child->job = confine(child->process);
	ResumeThread(started.hThread);
	CloseHandle(started.hThread);
	return true;
}

const char *const *child_inherited_env(void)
{
	return (const char *const *)_environ;
}

struct child *child_start(const struct launch *launch, struct arena *arena)
{
	/* While the child's ends are open here, another thread's child would inherit them. */
	static SRWLOCK one_at_a_time = SRWLOCK_INIT;
	struct child *child = ARENA_NEW(arena, struct child);
	HANDLE theirs[STREAMS] = { 0 }, self = GetCurrentProcess();
	struct command command;
	bool ready = true;

	if (!find_command(launch, arena, &command)) {
		errno = ENOENT;
		return NULL;
	}
	child->attached = launch->attached;
	AcquireSRWLockExclusive(&one_at_a_time);
	for (int i = 0; i < STREAMS && ready; i++) {
		if (launch->attached)
			DuplicateHandle(self, (HANDLE)_get_osfhandle(i), self, &theirs[i], 0, TRUE,
					DUPLICATE_SAME_ACCESS);
		else
			ready = theirs[i] = open_channel(&child->channels[i], i, arena);
	}
	if (!ready || !spawn(child, launch, &command, theirs, arena))
		windows_failed();
	for (int i = 0; i < STREAMS; i++)
		if (theirs[i])
			CloseHandle(theirs[i]);
	ReleaseSRWLockExclusive(&one_at_a_time);
	if (child->process)
		return child;
	child_release(child);
	return NULL;
}

/* False if the pipe is broken. */
static bool request(struct channel *channel, const struct span *input)
{
	BOOL done;

	if (channel->is_pending)
		return true;
	if (input) {
		struct span chunk = span_take(*input, CHILD_CHUNK);

		done = WriteFile(channel->pipe, memcpy(channel->bytes, chunk.p, chunk.n),
				 (DWORD)chunk.n, NULL, &channel->request);
	} else {
		done = ReadFile(channel->pipe, channel->bytes, CHILD_CHUNK, NULL,
				&channel->request);
	}
	channel->is_pending = done || GetLastError() == ERROR_IO_PENDING;
	return channel->is_pending;
}

enum exchange child_exchange(struct child *child, struct span *input, struct buf outputs[2],
			     int milliseconds)
{
	HANDLE events[STREAMS];
	DWORD count = 0, moved;

	for (int i = input->n ? OS_STDIN : OS_STDOUT; i < STREAMS; i++) {
		struct channel *channel = &child->channels[i];

		if (channel->pipe && request(channel, i == OS_STDIN ? input : NULL))
			events[count++] = channel->request.hEvent;
		else
			close_channel(channel);
	}
	if (input->n && !child->channels[OS_STDIN].pipe) {
		*input = NO_SPAN;
		return EXCHANGE_MOVED;
	}
	if (!count)
		return EXCHANGE_ENDED;
	if (WaitForMultipleObjects(count, events, FALSE, (DWORD)milliseconds) == WAIT_TIMEOUT)
		return EXCHANGE_IDLE;
	for (int i = 0; i < STREAMS; i++) {
		struct channel *channel = &child->channels[i];

		if (!channel->is_pending || !HasOverlappedIoCompleted(&channel->request))
			continue;
		channel->is_pending = false;
		if (!GetOverlappedResult(channel->pipe, &channel->request, &moved, FALSE))
			close_channel(channel);
		else if (i == OS_STDIN)
			*input = span_skip(*input, moved);
		else
			buf_add(&outputs[i - OS_STDOUT], (struct span){ channel->bytes, moved });
	}
	return EXCHANGE_MOVED;
}

void child_close_input(struct child *child)
{
	close_channel(&child->channels[OS_STDIN]);
}

static BOOL WINAPI ignore_interrupt(DWORD event)
{
	return event == CTRL_C_EVENT;
}

bool child_wait(struct child *child, int milliseconds, int *status)
{
	DWORD code = 0;

	/* As in git, Ctrl-C in an editor is the editor's business. */
	if (child->attached)
		SetConsoleCtrlHandler(ignore_interrupt, TRUE);
	if (!child->has_ended &&
	    WaitForSingleObject(child->process,
				milliseconds < 0 ? INFINITE : (DWORD)milliseconds) ==
		    WAIT_OBJECT_0) {
		GetExitCodeProcess(child->process, &code);
		child->has_ended = true;
		/* The code of a crash has its top bit set, and must not be taken for a signal. */
		child->status = code > INT32_MAX ? UINT8_MAX : (int)code;
	}
	if (child->attached)
		SetConsoleCtrlHandler(ignore_interrupt, FALSE);
	*status = child->status;
	return child->has_ended;
}

void child_release(struct child *child)
{
	if (child->process && !child->has_ended) {
		TerminateProcess(child->process, UINT8_MAX);
		child_wait(child, -1, &child->status);
	}
	for (int i = 0; i < STREAMS; i++)
		close_channel(&child->channels[i]);
	if (child->job)
		CloseHandle(child->job);
	if (child->process)
		CloseHandle(child->process);
	child->process = child->job = NULL;
}
