/* Patterns and globs, on PCRE2. A compiled pattern may be shared between threads. */
#ifndef COMMITGATE_BASE_REGEX_H
#define COMMITGATE_BASE_REGEX_H

#include "commitgate/base/arena.h"
#include "commitgate/base/error.h"

struct regex;

enum regex_syntax {
	REGEX_PATTERN,	 /* Perl syntax on UTF-8; ^ and $ match at each line. */
	REGEX_PATH_GLOB, /* As in .gitignore: with no slash, it matches at any depth. */
	REGEX_NAME_GLOB, /* Matches a whole name. */
};

/*
 * The arena owns the result. NULL on error. A glob has *, **, ?, [...] and {a,b}; syntax that only
 * other tools have is an error.
 */
struct regex *regex_compile(struct arena *arena, struct span source, enum regex_syntax syntax,
			    struct error *err);

/*
 * 1 with the first match in `*match`, 0 for none, or -1 if that takes too much work to tell. A byte
 * of the subject that is not UTF-8 is read as Latin-1.
 */
int regex_search(const struct regex *regex, struct span subject, struct span *match,
		 struct error *err);

#endif
