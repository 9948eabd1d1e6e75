/* What is known of commitlint: its settings, and the configurations that its makers publish. */
#ifndef COMMITGATE_CONVERT_COMMITLINT_H
#define COMMITGATE_CONVERT_COMMITLINT_H

#include "commitgate/commit/title.h"
#include "conversion.h"

/* A rule's row is named "RULE", "RULE CONDITION" or "RULE CONDITION VALUE". */
extern const struct row commitlint_rows[];

enum {
	LEVEL_WARNING = 1,
	LEVEL_ERROR = 2,
};

struct shared_config {
	const char *name; /* NULL ends the table. */
	const char *rules;
	bool reads_breaking_mark; /* Its parser takes "feat!:" for a header. */
};

extern const struct shared_config commitlint_configs[];

/* Converts one entry of `rules` if it has this level. `parser` is `parserOpts`, or NULL. */
void commitlint_convert_rule(struct conversion *conversion, const char *name, json_t *entry,
			     uint64_t level, json_t *parser);

#endif
