/* Characters that draw nothing, or drive a terminal, and that no emoji or script needs. */
#ifndef COMMITGATE_RULES_HIDDEN_H
#define COMMITGATE_RULES_HIDDEN_H

#include "commitgate/base/utf8.h"

/* The first one in a line; absent if there is none. In a message, one may stop a mention. */
struct span hidden_find(struct span line, bool in_message);
/* Whether the character changes the order in which text is shown. */
bool hidden_reorders(int32_t c);

struct cleaned_line {
	struct span text;
	bool wakes_mention; /* One that came right after "@" or "#" has gone. */
};

/* A line of a message without them, and without the control sequences that they start. */
struct cleaned_line hidden_remove(struct arena *arena, struct span line);

#endif
