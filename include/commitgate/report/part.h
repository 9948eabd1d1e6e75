/*
 * An audit of several repositories writes each one's share of the reports as soon as it is judged,
 * and keeps only that text. The formats put the shares together at the end.
 */
#ifndef COMMITGATE_REPORT_PART_H
#define COMMITGATE_REPORT_PART_H

#include "commitgate/report/report.h"

/* What is kept of one repository's audit. */
struct part {
	struct repository repository; /* Its name, address, branch and path. */
	const char *range;	      /* As people would write it, or NULL. */
	struct oid_list tips;
	enum result result;
	struct tally summary;
	const char *error_code, *error, *hint;
	struct piece **pieces; /* A list for each destination of the plan. */
};

struct parts {
	struct part **at;
	size_t n;
};

/* Where one thread keeps its parts. Past a few megabytes, text goes to temporary files. Zero is
 * empty. */
struct part_store {
	struct arena arena; /* Owns the parts, and removes the files when it is released. */
	size_t bytes, files;
	const char *directory;
};

/* The result borrows nothing from the outcome. With no plan, it has no pieces. */
struct part *report_keep(const struct outcome *outcome, const struct report_plan *plan,
			 struct part_store *store);

#endif
