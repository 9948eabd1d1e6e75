/* Running an audit again from its report, to see whether the report holds. */
#ifndef COMMITGATE_AUDIT_VERIFY_H
#define COMMITGATE_AUDIT_VERIFY_H

#include "commitgate/run/run.h"

enum {
	REPORT_SIZE_LIMIT = 1024 * 1024 * 1024
};

struct lines {
	char **at;
	size_t n, capacity;
};

/* Zero is empty. The report holds if nothing differs. */
struct verification {
	struct lines claims; /* What was audited. */
	struct lines differences;
	size_t difference_count; /* Only the first ones are kept. */
	struct lines caveats;	 /* What could not be proved, or may explain a difference. */
	enum result result;	 /* Of the audit, as it was run again. */
	struct tally summary;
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
