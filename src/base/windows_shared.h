/* What the files for Windows share. */
#ifndef COMMITGATE_SRC_BASE_WINDOWS_SHARED_H
#define COMMITGATE_SRC_BASE_WINDOWS_SHARED_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "commitgate/base/buf.h"

enum {
	LONGEST_PATH = 3 * 32767 + 1 /* In UTF-8. */
};

/* Sets errno from GetLastError(), and returns -1. */
int windows_failed(void);
/* The text in UTF-16. Two NULs follow it, as a block of variables needs. */
WCHAR *windows_widen(struct arena *arena, struct span text);

/* Its reverse, for `length` units. */
void windows_add_narrow(struct buf *out, const WCHAR *text, int length);
/* Opens what exists, and lets others do anything with it meanwhile. */
HANDLE windows_open(const char *path, DWORD access, DWORD flags);

#endif
