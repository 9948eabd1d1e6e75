/*
 * A JSON report, parsed but for its long members. As a tree, a report takes ten times its size, so
 * those stay text until one of their items is needed.
 */
#ifndef COMMITGATE_AUDIT_OUTLINE_H
#define COMMITGATE_AUDIT_OUTLINE_H

#include "commitgate/base/error.h"
#include "commitgate/base/json.h"

enum long_member {
	LONG_PREDICATE,
	LONG_REPOSITORIES,
	LONG_COMMITS,
	LONG_PEOPLE,
	LONG_TOTALS,
	LONG_OVERRIDES,
	LONG_COUNT
};
extern const char *const long_member_names[];

struct outline {
	json_t *fields;		      /* An object with the other members. */
	struct span text[LONG_COUNT]; /* Absent if there is no such member. */
};

/* The outline borrows from `text`, and lasts as long as the arena. */
int outline_parse(struct outline *outline, struct span text, struct arena *arena,
		  struct error *err);
/* One value, which lasts as long as the arena. NULL if the text is absent or is not JSON. */
json_t *outline_value(struct span text, struct arena *arena);

/* Goes through the items of a long member that is a list. Set only `rest`, to that list. */
struct outline_items {
	struct span rest, item;
	size_t count;
	bool is_malformed; /* Then the items ended early. */
};

bool outline_next(struct outline_items *items);

#endif
