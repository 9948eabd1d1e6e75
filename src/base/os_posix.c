#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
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

	return _NSGetExecutablePath(path, &size) == 0 ? os_real_path(arena, path) : NULL;
#else
	return os_real_path(arena, "/proc/self/exe");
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

static enum file_kind kind_of(const char *path, int flags)
{
	struct stat status;

	if (fstatat(AT_FDCWD, path, &status, flags) < 0)
		return FILE_MISSING;
	if (S_ISREG(status.st_mode))
		return FILE_REGULAR;
	if (S_ISDIR(status.st_mode))
		return FILE_DIRECTORY;
	return S_ISLNK(status.st_mode) ? FILE_LINK : FILE_SPECIAL;
}

enum file_kind os_kind(const char *path)
{
	return kind_of(path, AT_SYMLINK_NOFOLLOW);
}

enum file_kind os_kind_followed(const char *path)
{
	return kind_of(path, 0);
}

bool os_is_executable(const char *path)
{
	return os_kind_followed(path) == FILE_REGULAR && access(path, X_OK) == 0;
}

const char *os_real_path(struct arena *arena, const char *path)
{
	char *real = realpath(path, NULL);

	if (!real && errno == ENOMEM)
		memory_exhausted();
	arena_defer(arena, free, real);
	return real;
}

int os_list(const char *path, void (*visit)(const char *name, void *context), void *context)
{
	DIR *directory = opendir(path);
	const struct dirent *entry;
	int failure;

	if (!directory)
		return -1;
	for (errno = 0; (entry = readdir(directory)); errno = 0)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			visit(entry->d_name, context);
	failure = errno;
	closedir(directory);
	errno = failure;
	return failure ? -1 : 0;
}

int os_make_directory(const char *path)
{
	return mkdir(path, 0777);
}

const char *os_make_temporary_directory(struct arena *arena)
{
	const char *parent = getenv("TMPDIR");
	char *name = (char *)arena_format(arena, "%s/commitgate-XXXXXX",
					  parent && *parent ? parent : "/tmp");

	return mkdtemp(name) ? os_real_path(arena, name) : NULL;
}

int os_remove(const char *path)
{
	return remove(path);
}

int os_rename(const char *from, const char *to, bool replace)
{
	if (replace)
		return rename(from, to);
	if (linkat(AT_FDCWD, from, AT_FDCWD, to, 0) == 0)
		return unlink(from);
	/* Some file systems, such as FAT and a virtual machine's shared folders, have no links. */
	if (os_kind(to) == FILE_MISSING)
		return rename(from, to);
	errno = EEXIST;
	return -1;
}

int os_open_to_read(const char *path)
{
	return open(path, O_RDONLY | O_CLOEXEC);
}

int os_open_to_append(const char *path)
{
	return open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
}

int os_create_unique(char *name, const char *like, bool executable)
{
	mode_t mask = umask(0), mode = (mode_t)((executable ? 0777 : 0666) & ~mask);
	struct stat old;
	int fd;

	umask(mask);
	if (stat(like, &old) == 0)
		mode = (old.st_mode & 0777) | (mode & 0111);
	fd = mkostemp(name, O_CLOEXEC);
	if (fd >= 0)
		fchmod(fd, mode);
	return fd;
}

int os_lock(const char *path)
{
	for (;;) {
		int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
		struct stat held, named;

		if (fd < 0)
			return -1;
		if (flock(fd, LOCK_EX) < 0 || fstat(fd, &held) < 0) {
			close(fd);
			return -1;
		}
		/* The last holder removed the file that it had locked, so a newer one may count. */
		if (lstat(path, &named) == 0 && named.st_ino == held.st_ino)
			return fd;
		close(fd);
	}
}

void os_unlock(const char *path, int fd)
{
	unlink(path);
	close(fd);
}

ptrdiff_t os_read(int fd, char *bytes, size_t size)
{
	ssize_t got;

	while ((got = read(fd, bytes, size)) < 0 && errno == EINTR)
		continue;
	return got;
}

ptrdiff_t os_write(int fd, struct span bytes)
{
	ssize_t written;

	while ((written = write(fd, bytes.p, span_take(bytes, INT_MAX).n)) < 0 && errno == EINTR)
		continue;
	return written;
}

size_t os_size(int fd)
{
	struct stat status;

	return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
}

int os_sync(int fd)
{
	return fsync(fd);
}

int os_close(int fd)
{
	return close(fd);
}

struct span os_map(const char *path)
{
	int fd = os_open_to_read(path);
	size_t size;
	void *bytes;

	if (fd < 0)
		return NO_SPAN;
	size = os_size(fd);
	bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
	close(fd);
	return bytes == MAP_FAILED ? NO_SPAN : (struct span){ bytes, size };
}

void os_unmap(struct span mapped)
{
	if (mapped.p)
		munmap((void *)mapped.p, mapped.n);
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
