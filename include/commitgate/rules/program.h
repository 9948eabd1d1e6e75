/* What passes between the rule `program` and the judge, which runs the program for it. */
#ifndef COMMITGATE_RULES_PROGRAM_H
#define COMMITGATE_RULES_PROGRAM_H

#include "commitgate/rules/rule.h"

/* The rule's options. */
struct program {
	struct items run; /* One file. */
	size_t timeout;
	bool paths;
};

struct program_question {
	const struct program *program;
	const struct commit *commit;
	const struct paths *paths; /* NULL if they are not wanted, or not known. */
};

struct program_finding {
	const char *code, *message;
	const char *fix; /* NULL if it gave none. */
	unsigned line;	 /* Of the message, from 1; or 0. */
	bool is_warning;
};

/* What a program found in one commit. */
struct program_answer {
	struct program_finding *at;
	size_t n;
};

/* Whether programs are being asked. While the range is walked they are not. */
bool rule_can_ask(struct rule_run *run);
/* Leaves the answer empty until the program has given it, or after a failure. */
void rule_ask(struct rule_run *run, const struct program_question *question,
	      struct program_answer *answer);

#endif
