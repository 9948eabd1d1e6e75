/* Running an audit again from its report, to see whether the report holds. */
#ifndef COMMITGATE_AUDIT_VERIFY_H
#define COMMITGATE_AUDIT_VERIFY_H

#include "commitgate/run/run.h"

enum {
	REPORT_SIZE_LIMIT = 1024 * 1024 * 1024
};

/* Zero is empty. The report holds if nothing differs. */
struct verification {
	VEC(const char *) claims; /* What the report is about. */
	const char *verdict;	  /* Its result and its counts, in words. */
	VEC(const char *) differences;
	size_t difference_count;   /* Only the first ones are kept. */
	VEC(const char *) caveats; /* What could not be proved, or may explain a difference. */
	bool inputs_differ;
	struct arena arena;
};

/*
 * `text` is a JSON or in-toto report, and is not trusted: it chooses commits, and files to read,
 * but can make the audit neither run a program nor write a file. What `given` names replaces what
 * the report does. `list`, if set, is a file that says where each repository is now.
 */
int verify_report(struct verification *result, struct span text, const struct run_options *given,
		  const char *list, struct error *err);
void verification_release(struct verification *result);

#endif
