/* Finds the known name that is closest to a mistyped one. */
#ifndef COMMITGATE_BASE_NEAREST_H
#define COMMITGATE_BASE_NEAREST_H

#include "commitgate/base/buf.h"
#include "commitgate/base/error.h"

/* Only this many bytes of a word count. */
enum {
	NEAREST_LONGEST = 64
};

/* Set `typed`, leave the rest zero, and offer each known name. */
struct nearest {
	struct span typed;
	struct span best;
	size_t distance;
};

/* Edits between two words, ignoring ASCII case. */
size_t nearest_distance(struct span a, struct span b);
void nearest_offer(struct nearest *nearest, struct span name);
/* Sets the hint of `err` from a NULL-terminated list of names. Returns -1. */
int nearest_hint(struct error *err, struct span typed, const char *const *names);

#endif
