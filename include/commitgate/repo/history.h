/* Commits with their text, for commands that write messages or policies. */
#ifndef COMMITGATE_REPO_HISTORY_H
#define COMMITGATE_REPO_HISTORY_H

#include "commitgate/repo/range.h"

struct read_commit {
	struct oid id;
	struct commit commit;
};

struct history {
	struct read_commit **at; /* Newest first. */
	size_t n;
};

/* Reads the range, or with a `limit` its newest commits. The arena owns the result. */
int history_read(struct history *history, struct arena *arena, struct repo *repo,
		 const struct range *range, size_t limit, struct error *err);

#endif
