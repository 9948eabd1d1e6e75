/* Each describes errno in `err`, and returns -1. */
#ifndef COMMITGATE_SRC_BASE_FILE_ERRORS_H
#define COMMITGATE_SRC_BASE_FILE_ERRORS_H

#include <errno.h>
#include <string.h>

#include "commitgate/base/error.h"

static inline int read_failed(const char *name, struct error *err)
{
	return error_set(err, "read-failed", "cannot read %s: %s", name, strerror(errno));
}

static inline int write_failed(const char *name, struct error *err)
{
	return error_set(err, "write-failed", "cannot write %s: %s", name, strerror(errno));
}

#endif
