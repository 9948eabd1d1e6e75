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

static json_t *with_one_key(const char *key)
{
	return closed_object(json_pack("{s{ss}}", key, "type", "string"));
}

static json_t *choice(const char *const *names)
{
	json_t *list = json_array();

	for (; *names; names++) {
		json_array_append_new(list, choice_to_json(*names));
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
		return json_pack("{s[o]}", "allOf", reference("matchers"));
	case TYPE_PEOPLE:
		return json_pack("{s[o]}", "allOf", reference("people"));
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

	json_object_set_new(
		all, "matchers",
		one_or_list(json_pack("{s[Oo]}", "anyOf", word, with_one_key("matches"))));
	json_object_set_new(all, "people",
			    one_or_list(json_pack("{s[Ooo]}", "anyOf", word,
						  with_one_key("matches"), with_one_key("file"))));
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
	json_object_set_new(all, "rules-or-off",
			    json_pack("{s[oo]}", "anyOf", reference("rules"),
				      choice((const char *const[]){ "off", NULL })));
	return all;
}

static json_t *list_of(json_t *properties, json_t *required)
{
	json_t *entry = closed_object(properties);

	json_object_set_new(entry, "required", required);
	return json_pack("{s[ss]so}", "type", "array", "null", "items", entry);
}

static json_t *override_properties(void)
{
	json_t *properties = json_object();

	json_object_set_new(properties, "when",
			    closed_object(add_properties(json_object(), when_options)));
	json_object_set_new(properties, "rules", reference("rules-or-off"));
	json_object_set_new(properties, "pull-request",
			    closed_object(json_pack("{so}", "rules", reference("rules-or-off"))));
	json_object_set_new(properties, "reason", json_pack("{ss}", "type", "string"));
	return properties;
}

static json_t *policy_properties(void)
{
	json_t *properties = json_pack("{s{ss}s{s[ss]}}", "$schema", "type", "string",
				       "min-version", "type", "string", "number");

	json_object_set_new(properties, "extends", reference("words"));
	json_object_set_new(properties, "rules", reference("rules"));
	json_object_set_new(properties, "locked", reference("words"));
	json_object_set_new(properties, "pull-request",
			    closed_object(json_pack("{soso}", "inherit", reference("words"),
						    "rules", reference("rules"))));
	json_object_set_new(properties, "overrides",
			    list_of(override_properties(), json_pack("[s]", "when")));
	json_object_set_new(properties, "waivers",
			    list_of(add_properties(json_object(), waiver_options),
				    json_pack("[ss]", "commit", "reason")));
	return add_properties(properties, policy_options);
}

struct span describe_schema(struct arena *arena)
{
	json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
				   "title", "commitgate policy");

	json_object_update_new(schema, closed_object(policy_properties()));
	json_object_set_new(schema, "definitions", definitions());
	return json_finish(schema, arena);
}
