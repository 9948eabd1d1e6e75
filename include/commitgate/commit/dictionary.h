/* Lists of misspellings: codespell's "wrong->right" and the kernel's "wrong||right". */
#ifndef COMMITGATE_COMMIT_DICTIONARY_H
#define COMMITGATE_COMMIT_DICTIONARY_H

#include "commitgate/base/span.h"

struct misspelling {
	struct span wrong;
	struct span right; /* It may list several words. Absent if the line has neither form. */
};

/* Moves out the next line, passing over blank ones and comments. */
bool dictionary_next(struct span *text, struct misspelling *entry);

#endif
