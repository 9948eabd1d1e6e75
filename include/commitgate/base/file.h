/* Reading whole files, and writing them whole or not at all. */
#ifndef COMMITGATE_BASE_FILE_H
#define COMMITGATE_BASE_FILE_H

#include <signal.h>
#include <sys/types.h>

#include "commitgate/base/arena.h"
#include "commitgate/base/error.h"

enum {
	MEBIBYTE = 1024 * 1024
};

/* 1 with the content, 0 if there is no such file, -1 on error or past `limit` bytes. */
int file_read(struct arena *arena, const char *path, size_t limit, struct span *content,
	      struct error *err);
/* Like file_read(), but a missing file is an error, and "-" is stdin. Returns 0 or -1. */
int file_require(struct arena *arena, const char *path, size_t limit, struct span *content,
		 struct error *err);
/* Reads to the end. `name` is for messages. Returns 0 or -1. */
int file_read_fd(struct arena *arena, int fd, const char *name, size_t limit, struct span *content,
		 struct error *err);
int file_too_large(const char *name, size_t limit, struct error *err);
int file_write_fd(int fd, const char *name, struct span content, struct error *err);

/* A file being written beside its target. Signals wait until it is committed or discarded. */
struct file_draft {
	int fd;
	const char *target;
	char *temporary; /* NULL for a pipe or device, which is written in place. */
	sigset_t signals;
};

enum file_flags {
	FILE_EXECUTABLE = 1 << 0,
	FILE_MUST_BE_NEW = 1 << 1,
};

int file_draft_open(struct file_draft *draft, struct arena *arena, const char *path, unsigned flags,
		    struct error *err);
/* Puts the draft in its target's place if `status` is 0, else discards it. Returns 0 or -1. */
int file_draft_close(struct file_draft *draft, unsigned flags, int status, struct error *err);
int file_write(const char *path, struct span content, unsigned flags, struct error *err);

/* `path` seen from `directory`, with "." and ".." resolved as text. */
const char *path_join(struct arena *arena, const char *directory, const char *path);
/* The directory part, or "" if there is none. */
const char *path_directory(struct arena *arena, const char *path);
/* The absolute path with links resolved, or NULL if it does not exist. */
const char *path_real(struct arena *arena, const char *path);

/* An environment variable, or NULL if it is unset or empty. */
const char *environment(const char *name);

#endif
