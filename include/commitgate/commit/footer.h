/*
 * The footer: the closing paragraphs of trailers, "BREAKING CHANGE:" notes and "Closes #7" lines.
 * It is not part of the body. It includes git's trailer block, which is only ever one paragraph.
 */
#ifndef COMMITGATE_COMMIT_FOOTER_H
#define COMMITGATE_COMMIT_FOOTER_H

#include "commitgate/commit/commit.h"

/* Each span lies within the message, and is empty where the message lacks that part. */
struct footer {
	struct span body;     /* From the first line of text after the title to the last before the
				 footer. */
	struct span text;     /* The footer, without its last newline. */
	struct span trailers; /* See trailers_block(). */
	struct span breaking; /* The first line that starts a note, in the footer or not. */
	bool crowded;	      /* Someone left out the blank line before the footer. */
};

struct footer footer_parse(const struct commit *commit);

/* Whether the line is, wherever it stands, one that belongs in a footer and not in prose. */
bool footer_owns_line(struct span line);
/* Whether a forge links or closes the issue that follows this word, as it does for "Fixes". */
bool footer_is_issue_keyword(struct span word);

#endif
