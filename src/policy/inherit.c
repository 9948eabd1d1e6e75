/* `pull-request: {inherit: [...]}`, which judges a pull request's text by a commit's rules. */
#include "loader.h"

struct ruleset inherit_rules(struct policy *policy)
{
	struct ruleset inherited = { .at = ARENA_ARRAY(&policy->arena, struct setting,
						       policy->inherited.n) };

	VEC_EACH(name, policy->inherited) {
		const struct setting *setting = ruleset_find(&policy->rules, name->text);
		const struct setting *own = ruleset_find(&policy->pull_request, name->text);

		/* A locked rule has already taken all that it inherits. */
		if (!setting || (own && own->lock) || ruleset_find(&inherited, name->text))
			continue;
		inherited.at[inherited.n] = *setting;
		inherited.at[inherited.n++].lock = NULL;
	}
	return ruleset_merge(&policy->arena, &inherited, &policy->pull_request);
}

int inherit_validate(const struct policy *policy, struct error *err)
{
	VEC_EACH(name, policy->inherited) {
		const struct setting *setting = ruleset_find(&policy->rules, name->text);

		if (!setting && !policy_find_rule(policy, name->text))
			return policy_unknown_rule(policy, policy->inherited_at, name->text, err);
		if (!setting) {
			place_error(policy->inherited_at, err,
				    "'inherit' names '%s', which is not under 'rules'",
				    name->text.p);
			return error_hint(err, "Add it there, or set it under the 'rules' of "
					       "'pull-request'.");
		}
		if (rule_expect_pull_request(setting->rule, policy->inherited_at, err) < 0)
			return -1;
	}
	return 0;
}
