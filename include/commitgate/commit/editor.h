/* The clean-up that turns what someone typed into the text that is judged. */
#ifndef COMMITGATE_COMMIT_EDITOR_H
#define COMMITGATE_COMMIT_EDITOR_H

#include "commitgate/base/arena.h"

struct editor_cleanup {
	struct span comment; /* What starts a comment line, usually "#". */
	bool cut_at_scissors, strip_comments;
	bool verbatim; /* Leave blank lines and trailing spaces too. */
};

/* The text above git's scissors line, or all of it. */
struct span editor_above_scissors(struct span text, struct span comment);
/* Whether git itself added a scissors line to this text when it opened the editor. */
bool editor_has_own_scissors(struct span text, struct span comment);
/* The message that git would store for this file. */
struct span editor_clean(struct arena *arena, struct span text,
			 const struct editor_cleanup *cleanup);
/* A description without the <!-- comments --> that templates leave. Lines keep their numbers. */
struct span editor_without_html_comments(struct arena *arena, struct span text);

#endif
