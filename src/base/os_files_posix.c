#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commitgate/base/os.h"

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

const char *path_real(struct arena *arena, const char *path)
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

	return mkdtemp(name) ? path_real(arena, name) : NULL;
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
