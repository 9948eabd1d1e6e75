/* What a rule found. A finding owns copies of its text, and outlives the commit. */
#ifndef COMMITGATE_RULE_FINDING_H
#define COMMITGATE_RULE_FINDING_H

#include "commitgate/base/span.h"

enum severity {
	SEVERITY_ERROR,
	SEVERITY_WARNING,
	SEVERITY_OFF
};
extern const char *const severity_names[];

/* A person's sign-off, offered for a commit or wanted by a finding. Equal `person`s match. */
struct consent {
	struct consent *next;
	const char *person;
	const char *rule;   /* In an offer: the rule instance that accepted it. */
	const char *target; /* In an offer: the commit that it is for. */
};

enum finding_state {
	FINDING_OPEN,
	FINDING_WAIVED,
	FINDING_BASELINED,
	FINDING_REMEDIATED,
};

struct finding {
	struct finding *next;
	const struct rule *rule; /* NULL for the checker's own findings. */
	const char *name;	 /* The rule's id, or the name of its instance. */
	const char *code;
	const char *message, *fix;
	enum severity severity;

	unsigned line, column; /* From 1; 0 in a finding about a whole range. */
	const char *part;      /* For a pull request: "title" or "description". */
	struct span excerpt;   /* The line, or a window on it. Absent if no text is at fault. */
	struct span mark;      /* Within `excerpt`. */

	bool measured;
	size_t actual, limit;

	struct consent *cures; /* Any one of these, from a remediation commit, settles it. */
	enum finding_state state;
	const char *excuse; /* The waiver's reason, or the id of the remediation commit. */
};

#endif
