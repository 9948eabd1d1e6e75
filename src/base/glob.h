/* The part of glob syntax that PCRE2's converter lacks. Only regex.c uses this. */
#ifndef COMMITGATE_SRC_BASE_GLOB_H
#define COMMITGATE_SRC_BASE_GLOB_H

#include "commitgate/base/regex.h"

struct globs {
	struct span *at;
	size_t n, capacity;
};

/*
 * Adds globs for whole names, of only *, **, ? and [...], one of which matches wherever `glob`
 * does. Syntax from another tool that would silently match nothing here is an error. The caller
 * releases `globs`, even then.
 */
int glob_expand(struct arena *arena, struct span glob, enum regex_syntax syntax,
		struct globs *globs, struct error *err);

#endif
