/* What one commit holds, for reports and audits. The arena owns the text. */
#ifndef COMMITGATE_REPO_CONTENTS_H
#define COMMITGATE_REPO_CONTENTS_H

#include "commitgate/repo/reader.h"

/* The commit at which a submodule is held. */
struct pin {
	const char *path;
	struct oid commit;
};

struct pins {
	struct pin *at;
	size_t n, capacity;
};

/* Adds the pins in the order of their paths, whether or not .gitmodules lists them. */
int contents_pins(struct reader *reader, const struct oid *commit, struct arena *arena,
		  struct pins *pins, struct error *err);
/* The path of some regular file, or NULL if there is none or the trees cannot be read. */
const char *contents_any_file(struct reader *reader, const struct oid *commit, struct arena *arena);

#endif
