#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "child.h"
#include "commitgate/base/file.h"

#ifndef __linux__
extern char **environ;
#endif

enum {
	STREAMS = 3,
	DESCRIPTORS = STREAMS + PROCESS_FILES,
	MOST_GROUPS = 64,
};

struct child {
	pid_t pid;
	int pipes[STREAMS]; /* Our ends, or -1 once closed. */
	bool attached, grouped, has_ended;
	int status;
};

/* A signal handler takes no arguments, so the groups that it must stop are listed here. */
static _Atomic pid_t groups[MOST_GROUPS];

static void replace_group(pid_t old, pid_t new)
{
	for (size_t i = 0; i < MOST_GROUPS; i++) {
		pid_t expected = old;

		if (atomic_compare_exchange_strong(&groups[i], &expected, new))
			return;
	}
}

static void stop_groups(int number)
{
	for (size_t i = 0; i < MOST_GROUPS; i++) {
		pid_t group = groups[i];

		if (group)
			kill(-group, SIGKILL);
	}
	raise(number);
}

/* The terminal's signals do not reach another group, which would outlive us. */
static void watch_group(pid_t group)
{
	static const int fatal[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };
	struct sigaction action = { .sa_handler = stop_groups, .sa_flags = (int)SA_RESETHAND }, old;

	replace_group(0, group);
	for (size_t i = 0; i < COUNT_OF(fatal); i++)
		if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
			sigaction(fatal[i], &action, NULL);
}

static void close_once(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

/* Renumbers `fd` above those that the child gets, and keeps other children from inheriting it. */
static int set_aside(int fd)
{
	int moved = fcntl(fd, F_DUPFD_CLOEXEC, DESCRIPTORS);

	close(fd);
	return moved;
}

static int open_pipe(int stream, int *ours, int *theirs)
{
	int ends[2];

	if (pipe(ends) < 0)
		return -1;
	*ours = set_aside(ends[stream == OS_STDIN ? 1 : 0]);
	*theirs = set_aside(ends[stream == OS_STDIN ? 0 : 1]);
	return *ours < 0 || *theirs < 0 ? -1 : fcntl(*ours, F_SETFL, O_NONBLOCK);
}

static int open_in_memory(struct span content, int *fd)
{
#ifdef __linux__
	struct error ignored; /* errno says the same. */

	*fd = memfd_create("commitgate", 0);
	if (*fd < 0 || (*fd = set_aside(*fd)) < 0 || file_write_fd(*fd, "", content, &ignored) < 0)
		return -1;
	return (int)lseek(*fd, 0, SEEK_SET);
#else
	(void)content, (void)fd;
	errno = ENOSYS;
	return -1;
#endif
}

/* Returns 0 or an errno. */
static int spawn(const struct launch *launch, const int theirs[DESCRIPTORS], pid_t *pid)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none, ignored_by_us;
	int code = 0;

	sigemptyset(&none);
	sigemptyset(&ignored_by_us);
	sigaddset(&ignored_by_us, SIGPIPE);
	sigaddset(&ignored_by_us, SIGXFSZ);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
	posix_spawnattr_setflags(&attributes,
				 (short)(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
					 (launch->grouped ? POSIX_SPAWN_SETPGROUP : 0)));
	posix_spawn_file_actions_init(&actions);
	for (int i = 0; i < DESCRIPTORS && !code; i++)
		if (theirs[i] >= 0)
			code = posix_spawn_file_actions_adddup2(&actions, theirs[i], i);
	if (!code && launch->directory)
		code = posix_spawn_file_actions_addchdir_np(&actions, launch->directory);
	if (!code)
		code = posix_spawnp(pid, launch->argv[0], &actions, &attributes,
				    (char *const *)launch->argv, (char *const *)launch->env);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return code;
}

const char *const *child_inherited_env(void)
{
	return (const char *const *)environ;
}

struct child *child_start(const struct launch *launch, struct arena *arena)
{
	/* Until set_aside() has run, another thread's child would inherit a new pipe. */
	static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
	struct child *child = ARENA_NEW(arena, struct child);
	int theirs[DESCRIPTORS], code = 0;

	*child = (struct child){ .pipes = { -1, -1, -1 },
				 .attached = launch->attached,
				 .grouped = launch->grouped };
	memset(theirs, -1, sizeof(theirs));
	pthread_mutex_lock(&one_at_a_time);
	signal(SIGPIPE, SIG_IGN); /* A child may exit without reading its input. */
	for (int i = 0; i < STREAMS && !launch->attached && !code; i++)
		if (open_pipe(i, &child->pipes[i], &theirs[i]) < 0)
			code = errno;
	for (int i = 0; i < PROCESS_FILES && !code; i++)
		if (launch->files[i].p &&
		    open_in_memory(launch->files[i], &theirs[STREAMS + i]) < 0)
			code = errno;
	if (!code)
		code = spawn(launch, theirs, &child->pid);
	if (!code && child->grouped)
		watch_group(child->pid);
	pthread_mutex_unlock(&one_at_a_time);
	for (int i = 0; i < DESCRIPTORS; i++)
		close_once(&theirs[i]);
	if (!code)
		return child;
	child->has_ended = true;
	child_release(child);
	errno = code;
	return NULL;
}

/* False if the pipe is full. */
static bool write_some(struct child *child, struct span *input)
{
	ptrdiff_t written = os_write(child->pipes[OS_STDIN], *input);

	if (written < 0 && errno == EAGAIN)
		return false;
	/* Else it would wait for the rest, and we for its answer. */
	if (written < 0)
		close_once(&child->pipes[OS_STDIN]);
	*input = written < 0 ? NO_SPAN : span_skip(*input, (size_t)written);
	return true;
}

static void read_some(int *fd, struct buf *output)
{
	ptrdiff_t got = os_read(*fd, buf_reserve(output, CHILD_CHUNK), CHILD_CHUNK);

	if (got > 0)
		output->n += (size_t)got;
	else if (!got || errno != EAGAIN)
		close_once(fd);
}

enum exchange child_exchange(struct child *child, struct span *input, struct buf outputs[2],
			     int milliseconds)
{
	struct pollfd watched[STREAMS] = {
		{ .fd = input->n ? child->pipes[OS_STDIN] : -1, .events = POLLOUT },
		{ .fd = child->pipes[OS_STDOUT], .events = POLLIN },
		{ .fd = child->pipes[OS_STDERR], .events = POLLIN },
	};

	if (input->n && write_some(child, input))
		return EXCHANGE_MOVED;
	if (!input->n && watched[OS_STDOUT].fd < 0 && watched[OS_STDERR].fd < 0)
		return EXCHANGE_ENDED;
	if (poll(watched, STREAMS, milliseconds) <= 0)
		return EXCHANGE_IDLE;
	for (int i = OS_STDOUT; i < STREAMS; i++)
		if (watched[i].revents)
			read_some(&child->pipes[i], &outputs[i - OS_STDOUT]);
	return EXCHANGE_MOVED;
}

void child_close_input(struct child *child)
{
	close_once(&child->pipes[OS_STDIN]);
}

static void reap(struct child *child, int options)
{
	int status = 0;
	pid_t reaped;

	while ((reaped = waitpid(child->pid, &status, options)) < 0 && errno == EINTR)
		continue;
	if (!reaped)
		return;
	child->has_ended = true;
	if (reaped < 0)
		child->status = -SIGCHLD;
	else
		child->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
	if (child->grouped)
		replace_group(child->pid, 0);
}

/* As in git, Ctrl-C in an editor is the editor's business. */
static void reap_attached(struct child *child)
{
	struct sigaction ignore = { .sa_handler = SIG_IGN }, on_interrupt, on_quit;

	sigaction(SIGINT, &ignore, &on_interrupt);
	sigaction(SIGQUIT, &ignore, &on_quit);
	reap(child, 0);
	sigaction(SIGINT, &on_interrupt, NULL);
	sigaction(SIGQUIT, &on_quit, NULL);
}

bool child_wait(struct child *child, int milliseconds, int *status)
{
	if (!child->has_ended && child->attached)
		reap_attached(child);
	if (!child->has_ended)
		reap(child, milliseconds < 0 ? 0 : WNOHANG);
	for (int waited = 0; !child->has_ended && waited < milliseconds; waited++) {
		poll(NULL, 0, 1);
		reap(child, WNOHANG);
	}
	*status = child->status;
	return child->has_ended;
}

void child_release(struct child *child)
{
	enum {
		GRACE_MILLISECONDS = 1000
	};

	/* SIGTERM lets git remove its lock files. */
	if (!child->has_ended)
		kill(child->grouped ? -child->pid : child->pid, child->grouped ? SIGKILL : SIGTERM);
	/* Not before the signal, or it could take the end of its input for an order to commit. */
	for (int i = 0; i < STREAMS; i++)
		close_once(&child->pipes[i]);
	if (!child_wait(child, GRACE_MILLISECONDS, &child->status)) {
		kill(child->pid, SIGKILL);
		reap(child, 0);
	}
}
