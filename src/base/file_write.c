/* Files are written whole or not at all, and never through a link that a commit could plant. */
#include "commitgate/base/file.h"
#include "file_errors.h"

int file_write_fd(int fd, const char *name, struct span content, struct error *err)
{
	while (content.n) {
		ptrdiff_t written = os_write(fd, content);

		if (written < 0)
			return write_failed(name, err);
		content = span_skip(content, (size_t)written);
	}
	return 0;
}

/* Such a name may lead to a regular file, which the shell still has open. */
static bool names_a_descriptor(const char *path)
{
	static const char *const streams[] = { "/dev/stdout", "/dev/stderr", NULL };

	return !strstr(path, "..") &&
	       (span_index(span_of(path), streams) >= 0 || path_below("/dev/fd", path) ||
		path_below("/proc/self/fd", path));
}

static const char *real_directory_of(struct arena *arena, const char *path)
{
	const char *directory = path_directory(arena, path);

	return path_real(arena, directory[0] ? directory : ".");
}

/* Whether a checkout could create files in this directory, whose path has no links. */
static bool is_in_work_tree(struct arena *arena, const char *directory)
{
	const char *named = environment("GIT_WORK_TREE");
	const char *work_tree = named ? path_real(arena, named) : NULL;

	while (strcmp(path_name(directory), ".git") != 0) {
		if ((work_tree && !strcmp(work_tree, directory)) ||
		    os_kind(path_join(arena, directory, ".git")) != FILE_MISSING)
			return true;
		if (!path_name(directory)[0])
			break;
		directory = path_directory(arena, directory);
	}
	return false;
}

static int refuse_planted_links(struct arena *arena, const char *path, struct error *err)
{
	if (names_a_descriptor(path))
		return 0;
	for (const char *part = path; strlen(part) > path_root(part).n;
	     part = path_directory(arena, part)) {
		const char *directory =
			os_kind(part) == FILE_LINK ? real_directory_of(arena, part) : NULL;

		if (directory && is_in_work_tree(arena, directory)) {
			error_set(err, "write-failed",
				  "will not write %s: %s is a symbolic link in a work tree, so a "
				  "commit could have made it lead anywhere",
				  path, part);
			return error_hint(err,
					  "Remove the link, or name the file that it leads to.");
		}
	}
	return 0;
}

static bool is_written_in_place(const char *path)
{
	enum file_kind kind = os_kind_followed(path);

	return kind != FILE_MISSING && (kind != FILE_REGULAR || names_a_descriptor(path));
}

/* The file that writing to `path` replaces. */
static const char *target_of(struct arena *arena, const char *path)
{
	const char *real = path_real(arena, path);

	return real ? real : path;
}

int file_open_to_append(const char *path, struct error *err)
{
	struct arena arena = { 0 };
	int fd = refuse_planted_links(&arena, path, err);

	arena_release(&arena);
	if (!fd && (fd = os_open_to_append(path)) < 0)
		write_failed(path, err);
	return fd;
}

int file_append(const char *path, struct span content, struct error *err)
{
	struct file_draft draft = { .fd = file_open_to_append(path, err), .target = path };

	if (draft.fd < 0)
		return -1;
	return file_draft_close(&draft, 0, file_write_fd(draft.fd, path, content, err), err);
}

int file_draft_open(struct file_draft *draft, struct arena *arena, const char *path, unsigned flags,
		    struct error *err)
{
	*draft = (struct file_draft){ .target = path };
	if (is_written_in_place(path)) {
		draft->fd = file_open_to_append(path, err);
		return draft->fd < 0 ? -1 : 0;
	}
	if (refuse_planted_links(arena, path, err) < 0)
		return -1;
	draft->target = target_of(arena, path);
	draft->temporary = (char *)arena_format(arena, "%s.XXXXXX", draft->target);
	os_hold_signals();
	draft->fd = os_create_unique(draft->temporary, draft->target, flags & FILE_EXECUTABLE);
	if (draft->fd < 0) {
		write_failed(path, err);
		os_release_signals();
		return -1;
	}
	return 0;
}

int file_draft_close(struct file_draft *draft, unsigned flags, int status, struct error *err)
{
	if (!status && draft->temporary && os_sync(draft->fd) < 0)
		status = write_failed(draft->target, err);
	if (os_close(draft->fd) < 0 && !status)
		status = write_failed(draft->target, err);
	if (!draft->temporary)
		return status;
	if (!status && os_rename(draft->temporary, draft->target, !(flags & FILE_MUST_BE_NEW)) < 0)
		status = write_failed(draft->target, err);
	if (status)
		os_remove(draft->temporary);
	os_release_signals();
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

struct lock {
	const char *path;
	int fd;
};

static void release_lock(void *object)
{
	const struct lock *lock = object;

	os_unlock(lock->path, lock->fd);
}

int file_lock(struct arena *arena, const char *path, struct error *err)
{
	struct lock *lock = ARENA_NEW(arena, struct lock);

	if (refuse_planted_links(arena, path, err) < 0)
		return -1;
	if (is_written_in_place(path))
		return 0;
	/* The file itself cannot carry the lock, since writing replaces it. */
	lock->path = arena_format(arena, "%s.commitgate-lock", target_of(arena, path));
	lock->fd = os_lock(lock->path);
	if (lock->fd < 0)
		return write_failed(path, err);
	arena_defer(arena, release_lock, lock);
	return 0;
}

int file_remove(const char *path, struct error *err)
{
	if (os_remove(path) == 0 || errno == ENOENT)
		return 0;
	return error_set(err, "write-failed", "cannot remove %s: %s", path, strerror(errno));
}

int file_rename(const char *from, const char *to, unsigned flags, struct error *err)
{
	if (os_rename(from, to, !(flags & FILE_MUST_BE_NEW)) == 0)
		return 0;
	return error_set(err, "write-failed", "cannot move %s to %s: %s", from, to,
			 strerror(errno));
}
