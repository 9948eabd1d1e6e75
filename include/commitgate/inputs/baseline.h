/* A baseline is a header line, then one sorted line for each finding: commit id, rule and code. */
#ifndef COMMITGATE_INPUTS_BASELINE_H
#define COMMITGATE_INPUTS_BASELINE_H

#include "commitgate/base/buf.h"
#include "commitgate/base/error.h"
#include "commitgate/base/map.h"

#define BASELINE_HEADER "commitgate-baseline"
enum {
	BASELINE_VERSION = 1,
	BASELINE_SIZE_LIMIT = 1024 * 1024 * 1024
};

/* A finding's line, in lower case. It is built in `key`, which is emptied first. */
struct span baseline_key(struct buf *key, struct span id, struct span rule, struct span code);
/* What people wrote around an entry. It borrows from the text. */
struct baseline_comments {
	struct span above;  /* Whole lines. */
	struct span beside; /* From the '#' on, without the newline. */
};

/* The comments that belong to no entry. */
struct baseline_frame {
	struct baseline_comments header;
	struct span top, bottom; /* Before the first entry and after the last. */
};

/* Adds a key for each entry, whose value is its comments or NULL. `frame` may be NULL. */
int baseline_parse(struct map *entries, struct baseline_frame *frame, struct span text,
		   const char *name, struct error *err);

#endif
