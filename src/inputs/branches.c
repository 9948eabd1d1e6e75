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

static int lists_as_long_lived(const struct items *globs, const char *branch, struct error *err)
{
	return branch ? items_search(globs, span_of(branch), NULL, err) : 0;
}

/* Whether every list that the policy itself cannot change has the branch too. */
static int is_long_lived_to_base(const struct inputs *inputs, const char *branch, struct error *err)
{
	int found = inputs->floor
			    ? lists_as_long_lived(&inputs->floor->policy.long_lived, branch, err)
			    : 1;

	VEC_EACH(lock, inputs->policy.locks)
		if (found > 0 && (*lock)->is_base)
			found = lists_as_long_lived(&(*lock)->long_lived, branch, err);
	return found;
}

/* Adds two letters for each override: whether it holds for this target, and for this source. */
static int add_matches(struct buf *matches, const struct policy *policy, const char *branch,
		       struct error *err)
{
	VEC_EACH(override, policy->overrides) {
		const struct when *when = &override->when;
		int as_target =
			branch ? items_search(&when->branch, span_of(branch), NULL, err) : 0;
		int as_source = as_target < 0 ? -1
					      : policy_topic_matches(policy, &when->source_branch,
								     branch, err);

		if (as_source < 0)
			return -1;
		buf_putc(matches, as_target ? 'y' : 'n');
		buf_putc(matches, as_source ? 'y' : 'n');
	}
	return 0;
}

static int describe(const void *context, const char *branch, struct arena *arena,
		    struct branch_traits *traits, struct error *err)
{
	const struct inputs *inputs = context;
	int to_policy = lists_as_long_lived(&inputs->policy.long_lived, branch, err);
	int to_base = to_policy > 0 ? is_long_lived_to_base(inputs, branch, err) : to_policy;
	int status = to_base < 0 ? -1 : 0;
	struct buf matches = { 0 };

	for (const struct inputs *layer = inputs; !status && layer; layer = layer->floor)
		status = add_matches(&matches, &layer->policy, branch, err);
	*traits = (struct branch_traits){ .is_long_lived = to_policy > 0,
					  .is_topic_to_base = to_policy > 0 && !to_base,
					  .rules = buf_finish(&matches, arena) };
	return status;
}

/* The floor is judged over the same commits, so it has a say in which they are. */
static bool reads_topic(const struct ruleset *rules)
{
	VEC_EACH(setting, *rules)
		if (setting->rule->reads_branch && setting->rule->reads_branch(setting->options))
			return true;
	return false;
}

bool policy_reads_topic(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (reads_topic(&override->rules))
			return true;
	return reads_topic(&policy->rules);
}

struct branch_policy inputs_branch_policy(const struct inputs *inputs)
{
	struct branch_policy branches = { .describe = describe, .policy = inputs };

	for (const struct inputs *layer = inputs; layer; layer = layer->floor) {
		branches.measures_branches |= policy_has_branch_rules(&layer->policy);
		branches.reads_names |= policy_reads_topic(&layer->policy);
	}
	return branches;
}
