/* The rules of a policy that run code. */
#include "commitgate/rules/rules.h"
#include "loader.h"

void programs_list(struct policy *policy)
{
	struct map names = { .arena = &policy->arena };

	for (size_t i = 0; i <= policy->overrides.n; i++)
		VEC_EACH(setting, *policy_ruleset(policy, SECTION_RULES, i))
			if (setting->rule == &rule_program &&
			    setting->common.severity != SEVERITY_OFF &&
			    map_first_sight(&names, span_of(setting->name)))
				VEC_PUSH(policy->programs, setting);
}

void policy_drop_programs(struct policy *policy)
{
	for (size_t i = 0; i <= policy->overrides.n; i++)
		VEC_EACH(setting, *policy_ruleset(policy, SECTION_RULES, i))
			if (setting->rule == &rule_program)
				setting->common.severity = SEVERITY_OFF;
	VEC_RELEASE(policy->programs);
}
