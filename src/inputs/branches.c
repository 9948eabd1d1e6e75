/* What selection needs to know of a policy, without knowing what a policy is. */
#include "commitgate/inputs/inputs.h"

static bool has_branch_rule(const struct ruleset *rules)
{
	VEC_EACH(setting, *rules)
		if ((setting->rule->flags & RULE_ONE_BRANCH) &&
		    setting->common.severity != SEVERITY_OFF)
			return true;
	return false;
}

static bool policy_has_branch_rules(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (has_branch_rule(&override->rules))
			return true;
	return has_branch_rule(&policy->rules);
}

static int describe(const void *context, const char *branch, struct arena *arena,
		    struct branch_traits *traits, struct error *err)
{
	const struct policy *policy = context;
	char *matched = arena_alloc(arena, 2 * policy->overrides.n + 1);
	int found = branch ? items_search(&policy->long_lived, span_of(branch), NULL, err) : 0;

	*traits = (struct branch_traits){ .is_long_lived = found > 0,
					  .rules = { matched, 2 * policy->overrides.n } };
	VEC_EACH(lock, policy->locks) {
		if (found <= 0 || !(*lock)->is_base)
			break;
		found = items_search(&(*lock)->long_lived, span_of(branch), NULL, err);
		traits->is_topic_to_base = !found;
	}
	for (size_t i = 0; found >= 0 && i < policy->overrides.n; i++) {
		found = branch ? items_search(&policy->overrides.at[i].when.branch, span_of(branch),
					      NULL, err)
			       : 0;
		matched[2 * i] = found ? 'y' : 'n';
		if (found >= 0)
			found = policy_topic_matches(
				policy, &policy->overrides.at[i].when.source_branch, branch, err);
		matched[2 * i + 1] = found ? 'y' : 'n';
	}
	return found < 0 ? -1 : 0;
}

struct branch_policy inputs_branch_policy(const struct inputs *inputs)
{
	return (struct branch_policy){ .describe = describe,
				       .policy = &inputs->policy,
				       .measures_branches =
					       policy_has_branch_rules(&inputs->policy) };
}
