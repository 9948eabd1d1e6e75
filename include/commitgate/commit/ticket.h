/* The tickets that people name their branches after. */
#ifndef COMMITGATE_COMMIT_TICKET_H
#define COMMITGATE_COMMIT_TICKET_H

#include "commitgate/base/span.h"

/* A key such as "PROJ-12" anywhere in the name, or else the number of "12-pump" or "issue-12". */
struct span ticket_in_branch(struct span name);
/* Whether the text names the ticket, in any letter case. A number must follow "#" or "issues/". */
bool ticket_is_named(struct span text, struct span ticket);

#endif
