/* Typed options. One table per owner drives validation, defaults, the schema and the manual. */
#ifndef COMMITGATE_RULES_OPTION_H
#define COMMITGATE_RULES_OPTION_H

#include "commitgate/base/regex.h"

/* The value of a size option that is set to `none`. */
#define NO_LIMIT SIZE_MAX

struct items {
	struct item *at;
	size_t n;
};

struct item {
	struct span text;	   /* As written. */
	struct span folded;	   /* See utf8_fold(). */
	const struct regex *regex; /* For a pattern or a glob. */
	bool is_matches;	   /* Written as {matches: PATTERN}. */
	struct span content;	   /* Of a file. */
	struct items values;	   /* Under this key, in a keyed option. */
};

enum option_type {
	TYPE_BOOL,
	TYPE_SIZE,
	TYPE_CHOICE,
	TYPE_CHOICES, /* A bit for each chosen name. */
	TYPE_TEXT,
	/* The rest are `struct items`. A single value stands for a list of one. */
	TYPE_WORDS,
	TYPE_PATTERNS,
	TYPE_PATHS,
	TYPE_BRANCHES,
	TYPE_PEOPLE,
	TYPE_FILES,
	TYPE_NAMES, /* Words, or {matches: PATTERN}. */
};

struct rule_option {
	const char *key; /* NULL ends a table. */
	enum option_type type;
	size_t offset;
	bool keyed;		    /* A mapping from words to lists of `type`. */
	bool is_minimum;	    /* A size for which `none` is 0. */
	const char *const *choices; /* NULL-terminated. */
	const char *fallback;	    /* YAML; without it, the option is zero or empty. */
	const char *help;
};

enum {
	MOST_OPTIONS = 24
};

/* These do not compile for a field of another type. */
/* clang-format off */
#define OPTION_AT(kind, c_type, owner, field) \
	.type = (kind), \
	.offset = _Generic(((owner *)0)->field, c_type: offsetof(owner, field)) /* NOLINT */
/* clang-format on */
#define OPTION_BOOL(owner, field) OPTION_AT(TYPE_BOOL, bool, owner, field)
#define OPTION_SIZE(owner, field) OPTION_AT(TYPE_SIZE, size_t, owner, field)
#define OPTION_MINIMUM(owner, field) OPTION_SIZE(owner, field), .is_minimum = true
#define OPTION_TEXT(owner, field) OPTION_AT(TYPE_TEXT, const char *, owner, field)
#define OPTION_CHOICE(owner, field, names)                                                         \
	OPTION_AT(TYPE_CHOICE, int, owner, field), .choices = (names)
#define OPTION_CHOICES(owner, field, names)                                                        \
	OPTION_AT(TYPE_CHOICES, unsigned, owner, field), .choices = (names)
#define OPTION_LIST(owner, field, kind) OPTION_AT(kind, struct items, owner, field)
#define OPTION_KEYED(owner, field, kind) OPTION_LIST(owner, field, kind), .keyed = true

static inline bool chosen(unsigned choices, int index)
{
	return choices & (1U << index);
}

/* The item whose folded text is `folded`, or NULL. */
const struct item *items_find(const struct items *items, struct span folded);
/* 1 if any item's regex matches, 0 if none does, -1 on error. */
int items_search(const struct items *items, struct span subject, struct span *match,
		 struct error *err);
/* "a, b, c", cut short if there are many. */
const char *items_format(struct arena *arena, const struct items *items);
struct span items_nearest(const struct items *items, struct span typed);

#endif
