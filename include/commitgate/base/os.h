/*
 * What differs between systems: the files os_*posix.c or os_*windows.c. All text is UTF-8, and
 * every path that comes back has forward slashes. Unless it says otherwise, a function that returns
 * an int gives 0, or -1 with errno set; file.h has versions that explain a failure to the user.
 */
#ifndef COMMITGATE_BASE_OS_H
#define COMMITGATE_BASE_OS_H

#include "commitgate/base/buf.h"
#include "commitgate/base/path.h"

#ifdef _WIN32
#define OS_IS_WINDOWS true
#define OS_LIST_SEPARATOR ';' /* Between the entries of PATH and the like. */
#else
#define OS_IS_WINDOWS false
#define OS_LIST_SEPARATOR ':'
#endif

enum {
	OS_STDIN,
	OS_STDOUT,
	OS_STDERR
};

/*
 * Call this first. Afterwards a closed pipe or a full quota fails a write and does not end the
 * program, and the standard streams carry bytes unchanged. A stream that was closed keeps failing,
 * and no file that is opened later takes its number.
 */
void os_setup(void);
/* Whether a standard stream cannot be used because the program was started without it. */
bool os_is_closed(int stream);
bool os_is_terminal(int fd);
/* Whether this is a terminal, the null device or the like, and not a pipe or a file. */
bool os_is_device(int fd);
/*
 * Shows `question` on the user's terminal and reads one line from it, even in a hook whose streams
 * are redirected. The answer is trimmed. False if there is no terminal, or it has ended.
 */
bool os_ask(struct arena *arena, const char *question, struct span *answer);

/* The processors that this program may use; at least 1. */
size_t os_cpu_count(void);
/* Allows as many open files as the system will, and returns that number. */
size_t os_open_file_limit(void);
/* Milliseconds from an arbitrary start, on a clock that never goes back. */
int64_t os_milliseconds(void);
/* The absolute path of this program, or NULL. */
const char *os_executable(struct arena *arena);
/* Sets a variable, or removes it if `value` is NULL. Not while other threads run. */
void os_set_environment(const char *name, const char *value);
int os_change_directory(const char *path);
/* Adds at most `room` bytes to `out` in another encoding, and leaves the rest in `*text`. */
void os_convert(struct span *text, const char *from, const char *to, struct buf *out, size_t room);

enum file_kind {
	FILE_MISSING,
	FILE_REGULAR,
	FILE_DIRECTORY,
	FILE_LINK,
	FILE_SPECIAL, /* A pipe, device or socket. */
};

/* What is at `path` itself: a link is not followed. */
enum file_kind os_kind(const char *path);
/* What `path` leads to; never FILE_LINK. */
enum file_kind os_kind_followed(const char *path);
/* Whether git would run this file as a hook. */
bool os_is_executable(const char *path);
/* Calls `visit` with each name in a directory but "." and "..", in no fixed order. */
int os_list(const char *path, void (*visit)(const char *name, void *context), void *context);
int os_make_directory(const char *path);
/* Creates a directory that only this user can enter, for temporary files. NULL on failure. */
const char *os_make_temporary_directory(struct arena *arena);
/* Removes a file, a link or an empty directory. */
int os_remove(const char *path);
/* Moves in one step. Fails with EEXIST if `to` exists, unless `replace` is set. */
int os_rename(const char *from, const char *to, bool replace);

/* These return a descriptor that other programs do not inherit, or -1. */
int os_open_to_read(const char *path);
int os_open_to_append(const char *path);
/*
 * Creates a file whose name is `name` with its final XXXXXX replaced. It has the permissions of the
 * file `like` if there is one, else those of any new file.
 */
int os_create_unique(char *name, const char *like, bool executable);
/* Waits until no other process holds the lock file `path`, and holds it until os_unlock(). */
int os_lock(const char *path);
void os_unlock(const char *path, int fd);

/* These return how many bytes were moved, or -1. A signal does not interrupt them. */
ptrdiff_t os_read(int fd, char *bytes, size_t size);
ptrdiff_t os_write(int fd, struct span bytes);
/* The size of an open file; 0 for a pipe or device. */
size_t os_size(int fd);
/* Waits until what was written is on the disk. */
int os_sync(int fd);
int os_close(int fd);

/* Maps a whole file for reading, and keeps no descriptor. Absent on failure, or if it is empty. */
struct span os_map(const char *path);
void os_unmap(struct span mapped);

/* Between these two, which may nest, an interrupt waits. */
void os_hold_signals(void);
void os_release_signals(void);

#endif
