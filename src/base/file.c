#include "commitgate/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commitgate/base/buf.h"

static int read_failed(const char *name, struct error *err)
{
	return error_set(err, "read-failed", "cannot read %s: %s", name, strerror(errno));
}

static int write_failed(const char *name, struct error *err)
{
	return error_set(err, "write-failed", "cannot write %s: %s", name, strerror(errno));
}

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
	ssize_t got;

	do {
		got = read(fd, buf_reserve(&text, CHUNK), CHUNK);
		text.n += got > 0 ? (size_t)got : 0;
	} while (text.n <= limit && (got > 0 || (got < 0 && errno == EINTR)));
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
	int fd = open(path, O_RDONLY | O_CLOEXEC), status;

	if (fd < 0)
		return errno == ENOENT || errno == ENOTDIR ? 0 : read_failed(path, err);
	status = file_read_fd(arena, fd, path, limit, content, err);
	close(fd);
	return status < 0 ? -1 : 1;
}

int file_require(struct arena *arena, const char *path, size_t limit, struct span *content,
		 struct error *err)
{
	int found;

	if (!strcmp(path, "-"))
		return file_read_fd(arena, STDIN_FILENO, "standard input", limit, content, err);
	found = file_read(arena, path, limit, content, err);

	if (!found)
		return read_failed(path, err);
	return found < 0 ? -1 : 0;
}

int file_write_fd(int fd, const char *name, struct span content, struct error *err)
{
	while (content.n) {
		ssize_t written = write(fd, content.p, content.n);

		if (written < 0 && errno != EINTR)
			return write_failed(name, err);
		content = span_skip(content, written > 0 ? (size_t)written : 0);
	}
	return 0;
}

int file_draft_open(struct file_draft *draft, struct arena *arena, const char *path, unsigned flags,
		    struct error *err)
{
	const char *real = path_real(arena, path);
	struct stat old;
	bool exists = stat(path, &old) == 0;
	mode_t mask = umask(0), mode;
	sigset_t all;

	umask(mask);
	mode = (flags & FILE_EXECUTABLE ? 0777 : 0666) & ~mask;
	*draft = (struct file_draft){ .target = path };
	/* /dev/stdout may lead to a regular file, which the shell still has open. */
	if (exists && (!S_ISREG(old.st_mode) || span_starts(span_of(path), SPAN("/dev/std")))) {
		draft->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
		return draft->fd < 0 ? write_failed(path, err) : 0;
	}
	if (exists && real) {
		draft->target = real;
		mode = (old.st_mode & 0777) | (mode & 0111);
	}
	draft->temporary = (char *)arena_format(arena, "%s.XXXXXX", draft->target);
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &draft->signals);
	draft->fd = mkostemp(draft->temporary, O_CLOEXEC);
	if (draft->fd < 0) {
		write_failed(path, err);
		sigprocmask(SIG_SETMASK, &draft->signals, NULL);
		return -1;
	}
	fchmod(draft->fd, mode);
	return 0;
}

int file_draft_close(struct file_draft *draft, unsigned flags, int status, struct error *err)
{
	/* link() fails where rename() would replace. */
	int (*publish)(const char *, const char *) = flags & FILE_MUST_BE_NEW ? link : rename;

	if (!status && draft->temporary && fsync(draft->fd) < 0)
		status = write_failed(draft->target, err);
	if (close(draft->fd) < 0 && !status)
		status = write_failed(draft->target, err);
	if (!draft->temporary)
		return status;
	if (!status && publish(draft->temporary, draft->target) < 0)
		status = write_failed(draft->target, err);
	unlink(draft->temporary);
	sigprocmask(SIG_SETMASK, &draft->signals, NULL);
	return status;
}

int file_write(const char *path, struct span content, unsigned flags, struct error *err)
{
	struct arena arena = { 0 };
	struct file_draft draft;
	int status = file_draft_open(&draft, &arena, path, flags, err);

	if (!status)
		status = file_draft_close(&draft, flags,
					  file_write_fd(draft.fd, path, content, err), err);
	arena_release(&arena);
	return status;
}

const char *path_join(struct arena *arena, const char *directory, const char *path)
{
	const char *joined = path[0] == '/' || !directory[0]
				     ? path
				     : arena_format(arena, "%s/%s", directory, path);
	struct span rest = span_of(joined), part;
	struct buf out = { 0 };
	size_t depth = 0;

	while (span_next(&rest, '/', &part)) {
		bool up = span_equal(part, SPAN(".."));

		if (up && depth) {
			out.n = (size_t)(span_find_last_byte(buf_span(&out), '/') - out.p);
			depth--;
		} else if (part.n && !span_equal(part, SPAN("."))) {
			buf_putc(&out, '/');
			buf_add(&out, part);
			depth += !up;
		}
	}
	if (!out.n)
		buf_putc(&out, '/');
	return buf_finish(&out, arena).p + (joined[0] != '/');
}

const char *path_directory(struct arena *arena, const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? arena_copy(arena, span_between(path, slash + (slash == path))).p : "";
}

const char *path_real(struct arena *arena, const char *path)
{
	char *real = realpath(path, NULL);

	if (!real && errno == ENOMEM)
		memory_exhausted();
	arena_defer(arena, free, real);
	return real;
}

const char *environment(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}
