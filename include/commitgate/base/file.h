/*
 * Files and paths. A file is read whole, and written whole or not at all. Unless it says otherwise,
 * a function that returns an int gives 0, or -1 with `err` set.
 */
#ifndef COMMITGATE_BASE_FILE_H
#define COMMITGATE_BASE_FILE_H

#include "commitgate/base/error.h"
#include "commitgate/base/os.h"
#include "commitgate/base/path.h"

enum {
	MEBIBYTE = 1024 * 1024
};

/* 1 with the content, 0 if there is no such file, -1 on error or past `limit` bytes. */
int file_read(struct arena *arena, const char *path, size_t limit, struct span *content,
	      struct error *err);
/* Like file_read(), but a missing file is an error, and "-" is stdin. Returns 0 or -1. */
int file_require(struct arena *arena, const char *path, size_t limit, struct span *content,
		 struct error *err);
/* Reads to the end. `name` is for messages. */
int file_read_fd(struct arena *arena, int fd, const char *name, size_t limit, struct span *content,
		 struct error *err);
int file_too_large(const char *name, size_t limit, struct error *err);
int file_write_fd(int fd, const char *name, struct span content, struct error *err);

/*
 * Writing, appending and locking refuse a path that leads through a symbolic link in a git work
 * tree, since a commit could have put that link there. Other links are followed.
 */

/* A file being written beside its target. Signals wait until it is committed or discarded. */
struct file_draft {
	int fd;
	const char *target;
	char *temporary; /* NULL for a pipe or device, which is written in place. */
};

enum file_flags {
	FILE_EXECUTABLE = 1 << 0,
	FILE_MUST_BE_NEW = 1 << 1,
};

int file_draft_open(struct file_draft *draft, struct arena *arena, const char *path, unsigned flags,
		    struct error *err);
/* Puts the draft in its target's place if `status` is 0, else discards it. */
int file_draft_close(struct file_draft *draft, unsigned flags, int status, struct error *err);
int file_write(const char *path, struct span content, unsigned flags, struct error *err);

/* A descriptor that writes at the end of a file, which may be new; or -1. See os_close(). */
int file_open_to_append(const char *path, struct error *err);
int file_append(const char *path, struct span content, struct error *err);

/*
 * Waits until no other process has locked `path`, which need not exist, and keeps them out until
 * the arena is released. Take it before reading a file that is then written back. Locking one path
 * twice in a process never returns.
 */
int file_lock(struct arena *arena, const char *path, struct error *err);

/* Removes a file, a link or an empty directory. It is no error if there is none. */
int file_remove(const char *path, struct error *err);
/* Moves a file or link in one step. It replaces `to`, unless `flags` has FILE_MUST_BE_NEW. */
int file_rename(const char *from, const char *to, unsigned flags, struct error *err);

/* Creates a directory and any that lead to it. It is no error if they exist. */
int directory_make(const char *path, struct error *err);

struct directory_names {
	const char **at;
	size_t n;
};

/* 1 with the names in a directory in byte order, 0 if there is no such directory, -1 on error. */
int directory_list(struct arena *arena, const char *path, struct directory_names *names,
		   struct error *err);

/* The path of a private directory that goes, with all in it, when the arena does. NULL on error. */
const char *directory_temporary(struct arena *arena, struct error *err);
/* The same for one file, whose last component is `name`. With FILE_EXECUTABLE it can be run. */
const char *file_temporary(struct arena *arena, const char *name, struct span content,
			   unsigned flags, struct error *err);

/* An environment variable, or NULL if it is unset or empty. */
const char *environment(const char *name);

#endif
