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

int policy_refuse_programs(const struct policy *policy, struct error *err)
{
	const struct setting *setting = policy->programs.n ? policy->programs.at[0] : NULL;

	if (!setting)
		return 0;
	place_error(setting->place, err, "rule '%s' runs a program, which needs --allow-programs",
		    setting->name);
	err->code = "programs-not-allowed";
	return error_hint(err, "If you trust this repository's code, give that flag, or set the "
			       "action's input 'allow-programs'.");
}

bool policy_drop_programs(struct policy *policy)
{
	bool has_own = false;

	for (size_t i = 0; i <= policy->overrides.n; i++) {
		VEC_EACH(setting, *policy_ruleset(policy, SECTION_RULES, i)) {
			if (setting->rule != &rule_program ||
			    setting->common.severity == SEVERITY_OFF)
				continue;
			setting->common.severity = SEVERITY_OFF;
			if (!map_find(&policy->base.files, span_of(setting->place.file)))
				has_own = true;
		}
	}
	VEC_RELEASE(policy->programs);
	return has_own;
}
