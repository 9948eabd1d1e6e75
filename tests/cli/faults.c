/*
 * Loaded with LD_PRELOAD to make things go wrong. The FAULT_* variables say what, and when.
 * Each fault that strikes leaves a line in the file FAULT_PROOF, so a test cannot pass without it.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN: these are glibc's names, with its parameter names hidden. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static atomic_long allocations;

static void prove(const char *line)
{
	const char *path = getenv("FAULT_PROOF");
	int fd = path ? open(path, O_WRONLY | O_APPEND) : -1;

	if (fd < 0 || syscall(SYS_write, fd, line, strlen(line)) < 0)
		abort();
	close(fd);
}

/* The faults are for the program, not for the commands that it starts. */
__attribute__((constructor)) static void spare_children(void)
{
	unsetenv("LD_PRELOAD");
}

/* With FAULT_ALLOCATION=count nothing fails, and the proof is the number of allocations. */
__attribute__((destructor)) static void report_count(void)
{
	const char *nth = getenv("FAULT_ALLOCATION");
	char line[32];

	if (!nth || strcmp(nth, "count") != 0)
		return;
	snprintf(line, sizeof(line), "%ld\n", (long)allocations);
	prove(line);
}

/* Allocation number FAULT_ALLOCATION fails. */
static int fails(void)
{
	const char *nth = getenv("FAULT_ALLOCATION");

	if (!nth || ++allocations != strtol(nth, NULL, 10))
		return 0;
	prove("allocation\n");
	errno = ENOMEM;
	return 1;
}

void *malloc(size_t size)
{
	return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
	return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
	return fails() ? NULL : __libc_realloc(block, size);
}

/* The first thread starts in mid-walk, which makes it the moment for FAULT_COMMAND. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
		   void *argument)
{
	int (*real)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

	if (getenv("FAULT_COMMAND") || getenv("FAULT_THREADS"))
		prove("thread\n");
	if (getenv("FAULT_COMMAND") && system(getenv("FAULT_COMMAND")) != 0)
		abort();
	*(void **)&real = dlsym(RTLD_NEXT, "pthread_create");
	return getenv("FAULT_THREADS") ? EAGAIN : real(thread, attributes, start, argument);
}

/* Writes to a file go a few bytes at a time, and meet a signal or a full disk. */
ssize_t write(int fd, const void *bytes, size_t size)
{
	static int calls;
	struct stat file;
	bool is_file = fd > STDERR_FILENO && fstat(fd, &file) == 0 && S_ISREG(file.st_mode);
	const char *fault = is_file ? getenv("FAULT_WRITE") : NULL;

	if (fault && calls++ && *fault == 'f') {
		prove("full\n");
		errno = ENOSPC;
		return -1;
	}
	if (fault && *fault == 'i') {
		prove("interrupt\n");
		signal(SIGINT, SIG_DFL);
		raise(SIGINT);
	}
	return syscall(SYS_write, fd, bytes, fault && size > 10 ? 10 : size);
}
/* NOLINTEND */
