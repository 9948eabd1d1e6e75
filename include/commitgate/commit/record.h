/*
 * A file in which someone signs off their past commits, as the Linux Foundation's contrib_check
 * writes it: a statement, then a line for each commit that starts with its id.
 */
#ifndef COMMITGATE_COMMIT_RECORD_H
#define COMMITGATE_COMMIT_RECORD_H

#include "commitgate/base/arena.h"

struct record {
	struct span name;      /* Of the person who says "I"; absent if nobody does. */
	struct span addresses; /* The statement; see record_lists_address(). */
};

/* The text as valid UTF-8, with plain spaces and LF line ends, as the functions below want it. */
struct span record_clean(struct arena *arena, struct span text);
/* False if the text has no statement. The result borrows from the text. */
bool record_parse(struct span text, struct record *record);
bool record_lists_address(struct span addresses, struct span email);
/* Moves the next id that a record lists into `*id`. */
bool record_next_id(struct span *text, struct span *id);

#endif
