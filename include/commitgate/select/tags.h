/* What a tag's name says about the release that it marks. */
#ifndef COMMITGATE_SELECT_TAGS_H
#define COMMITGATE_SELECT_TAGS_H

#include "commitgate/base/arena.h"

enum {
	VERSION_PARTS = 6
};

enum numbering {
	NUMBERING_NONE,	    /* "stable" */
	NUMBERING_VERSION,  /* "v1.2.0", "1.2", "v3", "curl-8_5_0" */
	NUMBERING_CALENDAR, /* "2024.01.2" */
	NUMBERING_SERIAL,   /* "2024-01-31", "r1234" */
};

/* "api/v1.2.0-rc.1" has the prefix "api/", the parts 1, 2 and 0, and the suffix "-rc.1". */
struct tag_name {
	struct span prefix, suffix;
	enum numbering numbering;
	uint64_t parts[VERSION_PARTS];
	size_t part_count;
	struct span
		variant; /* The word of a suffix such as "-ee", which makes a family of its own. */
	bool is_prerelease;
	bool is_deployment; /* It marks a build or a deployment, such as "deploy-42". */
};

/* The result borrows from `name`. */
struct tag_name tag_name_parse(struct span name);
bool tag_same_family(const struct tag_name *a, const struct tag_name *b);
/* Orders by version, with a pre-release before its release. */
int tag_compare(const struct tag_name *a, const struct tag_name *b);

#endif
