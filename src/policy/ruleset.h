/* The `rules` mappings of a policy. */
#ifndef COMMITGATE_POLICY_RULESET_H
#define COMMITGATE_POLICY_RULESET_H

#include "options.h"

/* Reads a mapping of rules as a patch. `policy` has the named instances that it may refer to. */
int ruleset_decode(const struct decoder *decoder, const struct policy *policy,
		   const struct node *mapping, enum section section, struct ruleset *patch);
/* Fails unless the rule can judge a pull request's text. */
int rule_expect_pull_request(const struct rule *rule, struct place place, struct error *err);
/* Checks that each rule that is on has options that make sense together. */
int ruleset_validate(const struct ruleset *ruleset, struct error *err);
/* The rule that the policy knows by this name, as an id or an instance, or NULL. */
const struct rule *policy_find_rule(const struct policy *policy, struct span name);
/* Reports an unknown rule name, with the nearest known one. Returns -1. */
int policy_unknown_rule(const struct policy *policy, struct place place, struct span name,
			struct error *err);

#endif
