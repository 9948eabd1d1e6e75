/* One line of what git writes to the pre-push and pre-receive hooks. */
#ifndef COMMITGATE_SELECT_REF_LINE_H
#define COMMITGATE_SELECT_REF_LINE_H

#include "commitgate/repo/oid.h"

struct ref_line {
	struct span ref;     /* On the receiving side. */
	struct span local;   /* In pre-push: what is being pushed, as the user wrote it. */
	struct oid old, new; /* Zero for a ref that is created, or deleted. */
};

/* "LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID". The first field may hold spaces. */
bool ref_line_parse_push(struct ref_line *parsed, struct span line);
/* "OLD-ID NEW-ID REF". */
bool ref_line_parse_receive(struct ref_line *parsed, struct span line);

#endif
