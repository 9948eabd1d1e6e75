/* The side of a rule's run that only the judge sees. No rule may include this. */
#ifndef COMMITGATE_RULES_ENGINE_H
#define COMMITGATE_RULES_ENGINE_H

#include "commitgate/rules/rule.h"

struct rule_engine {
	struct rule_run run; /* What the rule gets. It comes first, so each leads to the other. */

	/* The same for every rule that judges one subject. */
	const struct rule_queries *queries;
	void *queried;
	struct arena *keep;	     /* Holds the findings. */
	struct map *memo;	     /* Lasts as long as `keep`. */
	const struct commit *commit; /* NULL if the subject is a branch. */
	bool is_pull_request; /* Then line 1 is the title, and the description starts at line 3. */
	const char *label;    /* If set, it starts each finding's message. */
	const struct items *prefix; /* The policy's. */

	struct title *title; /* NULL until a rule asks for it, as is the footer. */
	struct footer *footer;
	struct error *err;

	/* The rule that is running. */
	const struct rule *rule;
	const char *name;
	enum severity severity;
	const char *help; /* If set, it replaces each finding's fix. */

	struct finding *findings, *last;
	size_t reported;
	bool keeps_evidence;
	struct evidence *evidence; /* Of all the rules so far. */
	bool failed;
};

static inline struct rule_engine *rule_engine_of(struct rule_run *run)
{
	return (struct rule_engine *)run;
}

/* Whether turning `at` into `text` changes the message, and adds nothing that a program acts on. */
bool edit_is_harmless(struct span message, struct span at, struct span text);
/* A copy of `text` with the line ends of the stored message. */
struct span edit_text_for(const struct commit *commit, struct span text, struct arena *arena);

/* Runs `engine->rule` on the commit, or else on `branch`, and appends what it finds. */
int rule_engine_run(struct rule_engine *engine, const struct branch *branch, const void *options,
		    struct finding **findings);

#endif
