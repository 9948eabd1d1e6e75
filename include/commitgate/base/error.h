/* Why something could not be checked. A broken rule is a finding, never an error. */
#ifndef COMMITGATE_BASE_ERROR_H
#define COMMITGATE_BASE_ERROR_H

#include "commitgate/base/memory.h"

struct error {
	const char *code; /* Stable and kebab-case; NULL while nothing has failed. */
	char message[1024];
	char hint[1024]; /* The way out, or "". */
};

PRINTF_LIKE(3, 4) void error_fill(struct error *err, const char *code, const char *format, ...);
PRINTF_LIKE(2, 3) void error_fill_hint(struct error *err, const char *format, ...);
PRINTF_LIKE(2, 3) void error_fill_prefix(struct error *err, const char *format, ...);

/* Each of these yields -1, for `return error_set(...)`. */
#define error_set(...) (error_fill(__VA_ARGS__), error_status())
#define error_hint(...) (error_fill_hint(__VA_ARGS__), error_status())
/* Puts context in front of the message. */
#define error_prefix(...) (error_fill_prefix(__VA_ARGS__), error_status())

static inline int error_status(void)
{
	return -1;
}

#endif
