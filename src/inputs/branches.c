/* What selection needs to know of a policy, without knowing what a policy is. */
#include "commitgate/inputs/inputs.h"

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

static bool measures_branch(const struct setting *setting)
{
	return (setting->rule->flags & RULE_ONE_BRANCH) && setting->common.severity != SEVERITY_OFF;
}

static bool reads_topic(const struct setting *setting)
{
	return setting->rule->reads_branch && setting->rule->reads_branch(setting->options);
}

bool policy_reads_topic(const struct policy *policy)
{
	return policy_has_setting(policy, reads_topic);
}

/* The floor is judged over the same commits, so it has a say in which they are. */
struct branch_policy inputs_branch_policy(const struct inputs *inputs)
{
	struct branch_policy branches = { .describe = describe, .policy = inputs };

	for (const struct inputs *layer = inputs; layer; layer = layer->floor) {
		branches.measures_branches |= policy_has_setting(&layer->policy, measures_branch);
		branches.reads_names |= policy_reads_topic(&layer->policy);
	}
	return branches;
}
