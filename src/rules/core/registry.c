#include "commitgate/base/nearest.h"
#include "commitgate/rules/rules.h"

const struct rule *const all_rules[] = {
#define RULE(name) &rule_##name,
#include "commitgate/rules/rules.def"
#undef RULE
	NULL,
};

const struct rule *rule_find(struct span id)
{
	for (size_t i = 0; all_rules[i]; i++)
		if (span_equal_nocase(id, span_of(all_rules[i]->id)))
			return all_rules[i];
	return NULL;
}

int rule_hint_nearest(struct span typed, struct error *err)
{
	const char *ids[COUNT_OF(all_rules)] = { 0 };

	for (size_t i = 0; all_rules[i]; i++)
		ids[i] = all_rules[i]->id;
	return nearest_hint(err, typed, ids);
}
