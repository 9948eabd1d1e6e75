/* Paths on the user's disk. On Windows they may have a drive letter and either kind of slash. */
#ifndef COMMITGATE_BASE_PATH_H
#define COMMITGATE_BASE_PATH_H

#include "commitgate/base/arena.h"

/* The start that makes a path absolute: "/", and on Windows also "C:/" or "//". Else empty. */
struct span path_root(const char *path);
bool path_is_absolute(const char *path);
/* `path` seen from `directory`, with "." and ".." resolved as text, and forward slashes. */
const char *path_join(struct arena *arena, const char *directory, const char *path);
/* The directory part, or "" if there is none. That of a root is the root. */
const char *path_directory(struct arena *arena, const char *path);
/* The last component, which points into `path`. */
const char *path_name(const char *path);
/* The rest of `path` after `directory` and a slash; "" for the directory; NULL if it is outside. */
const char *path_below(const char *directory, const char *path);
/* Asks the system for the absolute path with links resolved. NULL if it does not exist. */
const char *path_real(struct arena *arena, const char *path);

#endif
