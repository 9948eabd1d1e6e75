#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "commitgate/base/os.h"
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* The access that a standard stream is never used for. */
static int wrong_way(int stream)
{
	return stream == OS_STDIN ? O_WRONLY : O_RDONLY;
}

void os_setup(void)
{
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	signal(SIGCHLD, SIG_DFL);
	for (int stream = OS_STDIN; stream <= OS_STDERR; stream++)
		if (fcntl(stream, F_GETFD) < 0)
			open("/dev/null", wrong_way(stream));
}

bool os_is_closed(int stream)
{
	int flags = fcntl(stream, F_GETFL);

	return flags < 0 || (flags & O_ACCMODE) == wrong_way(stream);
}

bool os_is_device(int fd)
{
	struct stat status;

	return fstat(fd, &status) == 0 && S_ISCHR(status.st_mode);
}

bool os_is_terminal(int fd)
{
	return isatty(fd);
}

bool os_ask(struct arena *arena, const char *question, struct span *answer)
{
	int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
	struct buf line = { 0 };
	char c = '\0';

	if (terminal < 0)
		return false;
	if (os_write(terminal, span_of(question)) >= 0)
		while (c != '\n' && os_read(terminal, &c, 1) == 1)
			buf_putc(&line, c);
	close(terminal);
	*answer = span_trim(buf_finish(&line, arena));
	return c == '\n';
}

size_t os_cpu_count(void)
{
	long online;
#ifdef __linux__
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
		return (size_t)CPU_COUNT(&allowed);
#endif
	online = sysconf(_SC_NPROCESSORS_ONLN);
	return online > 0 ? (size_t)online : 1;
}

size_t os_open_file_limit(void)
{
	/* macOS refuses more, and some programs that we start would close each number in turn. */
	const rlim_t enough = 10240;
	struct rlimit limit, raised;

	if (getrlimit(RLIMIT_NOFILE, &limit) < 0)
		return _POSIX_OPEN_MAX;
	raised = limit;
	raised.rlim_cur = limit.rlim_max < enough ? limit.rlim_max : enough;
	if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
		limit = raised;
	return (size_t)limit.rlim_cur;
}

int64_t os_milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

const char *os_executable(struct arena *arena)
{
#ifdef __APPLE__
	char path[PATH_MAX];
	uint32_t size = sizeof(path);

	return _NSGetExecutablePath(path, &size) == 0 ? path_real(arena, path) : NULL;
#else
	return path_real(arena, "/proc/self/exe");
#endif
}

void os_set_environment(const char *name, const char *value)
{
	if (!value)
		unsetenv(name);
	else if (setenv(name, value, 1) < 0)
		memory_exhausted();
}

int os_change_directory(const char *path)
{
	return chdir(path);
}

void os_convert(struct span *text, const char *from, const char *to, struct buf *out, size_t room)
{
	iconv_t converter = iconv_open(to, from);
	char *in = (char *)text->p, *next = buf_reserve(out, room);

	if ((intptr_t)converter == -1) {
		if (errno == ENOMEM)
			memory_exhausted();
		return;
	}
	iconv(converter, &in, &text->n, &next, &room);
	iconv(converter, NULL, NULL, &next, &room); /* Back to the initial shift state. */
	iconv_close(converter);
	text->p = in;
	out->n = (size_t)(next - out->p);
}

/* Like the signal mask itself, these belong to the thread. */
static _Thread_local sigset_t mask_before;
static _Thread_local int holds;

void os_hold_signals(void)
{
	sigset_t all;

	sigfillset(&all);
	if (!holds++)
		pthread_sigmask(SIG_BLOCK, &all, &mask_before);
}

void os_release_signals(void)
{
	if (!--holds)
		pthread_sigmask(SIG_SETMASK, &mask_before, NULL);
}
