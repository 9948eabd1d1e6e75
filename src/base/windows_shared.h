/* What the files for Windows share. */
#ifndef COMMITGATE_SRC_BASE_WINDOWS_SHARED_H
#define COMMITGATE_SRC_BASE_WINDOWS_SHARED_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "commitgate/base/arena.h"

/* Sets errno from GetLastError(), and returns -1. */
int windows_failed(void);
/* The text in UTF-16. Two NULs follow it, as a block of variables needs. */
WCHAR *windows_widen(struct arena *arena, struct span text);

#endif
