/* The registry of rules. */
#ifndef COMMITGATE_RULES_RULES_H
#define COMMITGATE_RULES_RULES_H

#include "commitgate/rules/rule.h"

#define RULE(name) extern const struct rule rule_##name;
#include "commitgate/rules/rules.def"
#undef RULE

extern const struct rule *const all_rules[]; /* NULL-terminated. */

/* The rule with this id, in any letter case, or NULL. */
const struct rule *rule_find(struct span id);
/* Sets the hint of `err` to the id that is nearest to `typed`. Returns -1. */
int rule_hint_nearest(struct span typed, struct error *err);

static inline bool rule_example_exists(const struct rule_example *example)
{
	return example->message || example->titles || example->branch;
}

/* For the commands that build on sign-offs. `options` are those of a signoff rule. */
bool signoff_is_required(const void *options);

#endif
