/* The places where a message names another commit by its id. */
#ifndef COMMITGATE_COMMIT_CITATION_H
#define COMMITGATE_COMMIT_CITATION_H

#include "commitgate/commit/commit.h"

enum citation_form {
	CITED_BY_FIXES,	      /* Fixes: ID */
	CITED_BY_REVERT,      /* This reverts commit ID */
	CITED_BY_CHERRY_PICK, /* (cherry picked from commit ID) */
	CITED_BY_MENTION,     /* commit ID */
	CITED_BARE,	      /* Any other word of hexadecimal digits. */
};

struct citation {
	enum citation_form form;
	struct span id;
	/* What follows in parentheses, without quotes or a date. Absent if nothing does. */
	struct span title;
	bool is_quoted, is_dated; /* With neither, the parentheses may hold a mere remark. */
};

/* Set `text`, and leave the rest zero. */
struct citation_reader {
	struct span text;
	size_t at;
};

bool citation_next(struct citation_reader *reader, struct citation *citation);

#endif
