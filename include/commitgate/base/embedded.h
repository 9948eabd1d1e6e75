/* Files that the build compiles into the binary: policies and the HTML report's assets. */
#ifndef COMMITGATE_BASE_EMBEDDED_H
#define COMMITGATE_BASE_EMBEDDED_H

#include "commitgate/base/span.h"

struct embedded {
	const char *path; /* From the top of the source tree; NULL ends the table. */
	struct span content;
};

extern const struct embedded embedded_files[];

static inline struct span embedded_find(const char *path)
{
	const struct embedded *file = embedded_files;

	while (file->path && strcmp(file->path, path) != 0)
		file++;
	return file->content;
}

#endif
