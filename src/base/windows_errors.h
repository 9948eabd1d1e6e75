/* What the files for Windows share. */
#ifndef COMMITGATE_SRC_BASE_WINDOWS_ERRORS_H
#define COMMITGATE_SRC_BASE_WINDOWS_ERRORS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Sets errno from GetLastError(), and returns -1. */
int windows_failed(void);

#endif
