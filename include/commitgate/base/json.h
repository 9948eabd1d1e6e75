/* jansson, made to end the program when memory runs out, as the rest of it does. */
#ifndef COMMITGATE_BASE_JSON_H
#define COMMITGATE_BASE_JSON_H

#include <jansson.h>

#include "commitgate/base/arena.h"

/* Call once, before any other use of jansson. */
void json_setup(void);

static inline json_t *json_from_span(struct span text)
{
	return json_stringn(text.p ? text.p : "", text.n);
}

/* The value at a path of keys such as "pull_request.head.sha", or NULL. */
json_t *json_at(json_t *root, const char *path);
/* Writes indented JSON with a final newline, and drops the reference to `value`. */
struct span json_finish(json_t *value, struct arena *arena);

#endif
