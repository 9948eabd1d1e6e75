#include "commitgate/base/file.h"

#include <errno.h>

#include "file_errors.h"

int file_too_large(const char *name, size_t limit, struct error *err)
{
	return error_set(err, "too-large", "%s is larger than the limit of %zu MiB", name,
			 limit / MEBIBYTE);
}

int file_read_fd(struct arena *arena, int fd, const char *name, size_t limit, struct span *content,
		 struct error *err)
{
	enum {
		CHUNK = 64 * 1024
	};
	struct buf text = { 0 };
	ptrdiff_t got;

	do {
		got = os_read(fd, buf_reserve(&text, CHUNK), CHUNK);
		text.n += got > 0 ? (size_t)got : 0;
	} while (text.n <= limit && got > 0);
	arena_defer(arena, free, text.p);
	if (got < 0)
		return read_failed(name, err);
	if (text.n > limit)
		return file_too_large(name, limit, err);
	*buf_reserve(&text, 0) = '\0';
	*content = buf_span(&text);
	return 0;
}

int file_read(struct arena *arena, const char *path, size_t limit, struct span *content,
	      struct error *err)
{
	int fd = os_open_to_read(path), status;

	if (fd < 0)
		return errno == ENOENT || errno == ENOTDIR ? 0 : read_failed(path, err);
	status = file_read_fd(arena, fd, path, limit, content, err);
	os_close(fd);
	return status < 0 ? -1 : 1;
}

int file_require(struct arena *arena, const char *path, size_t limit, struct span *content,
		 struct error *err)
{
	int found;

	if (!strcmp(path, "-"))
		return file_read_fd(arena, OS_STDIN, "standard input", limit, content, err);
	found = file_read(arena, path, limit, content, err);

	if (!found)
		return read_failed(path, err);
	return found < 0 ? -1 : 0;
}

const char *environment(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}
