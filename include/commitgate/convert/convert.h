/* Turns the settings of other commit checkers, the peers, into a policy. It runs none of them. */
#ifndef COMMITGATE_CONVERT_CONVERT_H
#define COMMITGATE_CONVERT_CONVERT_H

#include "commitgate/base/file.h"

enum {
	CONVERT_SIZE_LIMIT = MEBIBYTE
};

struct peer_file {
	const char *name; /* For messages. Where it does not show the peer, the text must. */
	struct span text;
};

struct peer_files {
	struct peer_file *at;
	size_t n;
};

/* The peers' files in a working tree, in the order in which convert_files() should get them. */
int convert_find(struct peer_files *files, const char *root, struct arena *arena,
		 struct error *err);

struct converted {
	struct span yaml; /* A policy that loads. */
	/* What was not converted, or was changed. Each is also a comment in the policy. */
	const char **remarks;
	size_t remark_count;
	bool judges_commits; /* False if all its rules are for pull requests. */
};

/* Makes one policy of all the files. The arena owns the result. */
int convert_files(struct converted *result, const struct peer_files *files, struct arena *arena,
		  struct error *err);

#endif
