#include "commitgate/base/json.h"
#include "commitgate/describe/describe.h"
#include "commitgate/policy/policy.h"
#include "commitgate/rules/rules.h"

static json_t *reference(const char *name)
{
	return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

static json_t *one_or_list(json_t *one)
{
	return json_pack("{s[O{ssso}]}", "anyOf", one, "type", "array", "items", one);
}

static json_t *closed_object(json_t *properties)
{
	return json_pack("{s[ss]sosb}", "type", "object", "null", "properties", properties,
			 "additionalProperties", 0);
}

static json_t *choice(const char *const *names)
{
	json_t *list = json_array();

	for (; *names; names++) {
		json_array_append_new(list, json_string(*names));
		/* YAML 1.1 readers take an unquoted `off` for false. */
		if (!strcmp(*names, "off"))
			json_array_append_new(list, json_false());
	}
	return json_pack("{so}", "enum", list);
}

static json_t *value_schema(const struct rule_option *option)
{
	switch (option->type) {
	case TYPE_BOOL:
		return json_pack("{ss}", "type", "boolean");
	case TYPE_SIZE:
		return json_pack("{s[{sssi}{ss}]}", "anyOf", "type", "integer", "minimum", 0,
				 "const", "none");
	case TYPE_CHOICE:
		return choice(option->choices);
	case TYPE_CHOICES:
		return one_or_list(choice(option->choices));
	case TYPE_TEXT:
		return json_pack("{s[ss]}", "type", "string", "number");
	case TYPE_PATTERNS:
	case TYPE_BRANCHES:
	case TYPE_NAMES:
	case TYPE_PEOPLE:
		return json_pack("{s[o]}", "allOf", reference("matchers"));
	default:
		return json_pack("{s[o]}", "allOf", reference("words"));
	}
}

static json_t *add_properties(json_t *properties, const struct rule_option *option)
{
	for (; option && option->key; option++) {
		json_t *schema = value_schema(option);

		if (option->keyed)
			schema = json_pack("{ssso}", "type", "object", "additionalProperties",
					   schema);
		json_object_set_new(schema, "description", json_string(option->help));
		json_object_set_new(properties, option->key, schema);
	}
	return properties;
}

static json_t *rule_schema(const struct rule *rule)
{
	json_t *properties = json_pack("{s{ss}}", "rule", "const", rule->id);

	for (const struct rule_option *option = common_options; option->key; option++)
		json_object_set_new(properties, option->key, reference(option->key));
	return json_pack("{sss[oo]}", "description", rule->summary, "anyOf", reference("shorthand"),
			 closed_object(add_properties(properties, rule->options)));
}

static json_t *definitions(void)
{
	json_t *all = add_properties(json_object(), common_options), *by_id = json_object(),
	       *instances = json_array();
	json_t *word = json_pack("{s[ss]}", "type", "string", "number");

	json_object_set_new(all, "matchers",
			    one_or_list(json_pack("{s[Oo]}", "anyOf", word,
						  closed_object(json_pack("{s{ss}}", "matches",
									  "type", "string")))));
	json_object_set_new(all, "words", one_or_list(word));
	json_object_set_new(all, "shorthand",
			    json_pack("{s[o{ss}{ss}]}", "anyOf", choice(severity_names), "type",
				      "boolean", "const", "on"));
	for (const struct rule *const *rule = all_rules; *rule; rule++) {
		json_object_set_new(all, (*rule)->id, rule_schema(*rule));
		json_object_set_new(by_id, (*rule)->id, reference((*rule)->id));
		json_array_append_new(instances, reference((*rule)->id));
	}
	json_object_set_new(all, "rules",
			    json_pack("{s[ss]sos{so}}", "type", "object", "null", "properties",
				      by_id, "additionalProperties", "anyOf", instances));
	json_object_set_new(all, "pull-request",
			    closed_object(json_pack("{so}", "rules", reference("rules"))));
	return all;
}

static json_t *list_of(json_t *properties, json_t *required)
{
	json_t *entry = closed_object(properties);

	json_object_set_new(entry, "required", required);
	return json_pack("{s[ss]so}", "type", "array", "null", "items", entry);
}

struct span describe_schema(struct arena *arena)
{
	json_t *override = json_pack("{sososos{ss}}", "when",
				     closed_object(add_properties(json_object(), when_options)),
				     "rules", reference("rules"), "pull-request",
				     reference("pull-request"), "reason", "type", "string");
	json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
				   "title", "commitgate policy");

	json_object_update_new(
		schema,
		closed_object(json_pack("{s{ss}sososososo}", "$schema", "type", "string", "extends",
					reference("words"), "rules", reference("rules"),
					"pull-request", reference("pull-request"), "overrides",
					list_of(override, json_pack("[s]", "when")), "waivers",
					list_of(add_properties(json_object(), waiver_options),
						json_pack("[ss]", "commit", "reason")))));
	add_properties(json_object_get(schema, "properties"), policy_options);
	json_object_set_new(schema, "definitions", definitions());
	return json_finish(schema, arena);
}
