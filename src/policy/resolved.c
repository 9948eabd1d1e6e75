/* A loaded policy, written out again. */
#include "resolved.h"

#include <yaml.h>

#include "commitgate/base/digest.h"

/* The people of a file are spelt out, so that the digest covers them. */
static void add_people_of(json_t *list, const struct item *file)
{
	VEC_EACH(person, file->values)
		json_array_append_new(list, json_from_span(person->text));
	if (!file->values.n)
		json_array_append_new(list, json_pack("{so}", "file", json_from_span(file->text)));
}

static json_t *items_to_json(const struct items *items)
{
	json_t *list = json_array();

	VEC_EACH(item, *items) {
		if (item->values.at)
			add_people_of(list, item);
		else if (item->is_matches)
			json_array_append_new(
				list, json_pack("{so}", "matches", json_from_span(item->text)));
		else
			json_array_append_new(list, json_from_span(item->text));
	}
	return list;
}

json_t *choice_to_json(const char *name)
{
	if (!strcmp(name, "true"))
		return json_true();
	return !strcmp(name, "false") ? json_false() : json_string(name);
}

static json_t *value_to_json(const struct rule_option *option, const void *field)
{
	json_t *value;

	switch (option->type) {
	case TYPE_BOOL:
		return json_boolean(*(const bool *)field);
	case TYPE_SIZE:
		return *(const size_t *)field == NO_LIMIT
			       ? json_string("none")
			       : json_integer((json_int_t) * (const size_t *)field);
	case TYPE_CHOICE:
		return choice_to_json(option->choices[*(const int *)field]);
	case TYPE_TEXT:
		return json_string(*(const char *const *)field);
	case TYPE_CHOICES:
		value = json_array();
		for (int i = 0; option->choices[i]; i++)
			if (chosen(*(const unsigned *)field, i))
				json_array_append_new(value, json_string(option->choices[i]));
		return value;
	default:
		if (!option->keyed)
			return items_to_json(field);
		value = json_object();
		VEC_EACH(key, *(const struct items *)field)
			json_object_set_new(value, key->text.p, items_to_json(&key->values));
		return value;
	}
}

/* Adds the options whose bits are set. Absent text is left out. */
static json_t *add_options(json_t *object, const struct rule_option *table, const void *values,
			   unsigned which)
{
	for (int i = 0; table && table[i].key; i++)
		if (chosen(which, i))
			json_object_set_new(
				object, table[i].key,
				value_to_json(&table[i], (const char *)values + table[i].offset));
	return object;
}

static json_t *ruleset_to_json(const struct ruleset *ruleset, bool is_patch)
{
	json_t *rules = ruleset->all_off ? json_string("off") : json_object();

	VEC_EACH(setting, *ruleset) {
		json_t *rule = json_object();
		struct common common = setting->common;

		common.merges = setting_merges(setting);
		if (strcmp(setting->name, setting->rule->id) != 0)
			json_object_set_new(rule, "rule", json_string(setting->rule->id));
		add_options(rule, common_options, &common, is_patch ? setting->common_given : ~0U);
		if (setting->common.merges == MERGES_UNSET && common.merges == MERGES_FALSE)
			json_object_del(rule, "merges");
		add_options(rule, setting->rule->options, setting->options,
			    is_patch ? setting->options_given : ~0U);
		if (!is_patch && !setting->common.reverts)
			json_object_del(rule, "reverts");
		json_object_set_new(rules, setting->name, rule);
	}
	return rules;
}

static void add_rulesets(json_t *object, const struct ruleset *rules,
			 const struct ruleset *pull_request, bool is_patch)
{
	json_object_set_new(object, "rules", ruleset_to_json(rules, is_patch));
	if (pull_request->n || pull_request->all_off)
		json_object_set_new(
			object, "pull-request",
			json_pack("{so}", "rules", ruleset_to_json(pull_request, is_patch)));
}

static void append(json_t *root, const char *key, json_t *entry)
{
	if (!json_object_get(root, key))
		json_object_set_new(root, key, json_array());
	json_array_append_new(json_object_get(root, key), entry);
}

static void add_locked(json_t *root, const struct policy *policy)
{
	struct arena arena = { 0 };
	struct map seen = { .arena = &arena };

	for (enum section section = 0; section < SECTION_COUNT; section++)
		for (size_t i = 0; i <= policy->overrides.n; i++)
			VEC_EACH(setting, *policy_ruleset(policy, section, i))
				if (setting->lock && map_first_sight(&seen, span_of(setting->name)))
					append(root, "locked", json_string(setting->name));
	arena_release(&arena);
}

json_t *policy_to_tree(const struct policy *policy)
{
	json_t *root = json_object();

	add_options(root, policy_options, policy, ~0U);
	if (!policy->prefix.n)
		json_object_del(root, "prefix");
	if (!policy->mailmaps.n)
		json_object_del(root, "mailmap");
	add_rulesets(root, &policy->rules, &policy->pull_request, false);
	add_locked(root, policy);
	VEC_EACH(override, policy->overrides) {
		json_t *entry = json_pack("{so}", "when",
					  add_options(json_object(), when_options, &override->when,
						      override->when_given));

		add_rulesets(entry, &override->rules, &override->pull_request, true);
		json_object_set_new(entry, "reason", json_string(override->reason));
		append(root, "overrides", entry);
	}
	VEC_EACH(waiver, policy->waivers) {
		json_t *entry = add_options(json_object(), waiver_options, waiver, ~0U);

		if (!waiver->rules.n)
			json_object_del(entry, "rules");
		append(root, "waivers", entry);
	}
	return root;
}

static void emit(yaml_emitter_t *emitter, yaml_event_t *event, int initialised)
{
	if (!initialised || !yaml_emitter_emit(emitter, event))
		memory_exhausted();
}

static void emit_scalar(yaml_emitter_t *emitter, const char *text, bool quoted)
{
	yaml_event_t event;

	emit(emitter, &event,
	     yaml_scalar_event_initialize(
		     &event, NULL, NULL, (const yaml_char_t *)text, (int)strlen(text), 1, 1,
		     quoted ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE));
}

static void emit_value(yaml_emitter_t *emitter, json_t *value)
{
	yaml_event_t event;
	const char *key;
	json_t *child;

	if (json_is_object(value)) {
		emit(emitter, &event,
		     yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
							 YAML_BLOCK_MAPPING_STYLE));
		for (void *at = json_object_iter(value); at;
		     at = json_object_iter_next(value, at)) {
			key = json_object_iter_key(at);
			emit_scalar(emitter, key, span_equal_nocase(span_of(key), SPAN("null")));
			emit_value(emitter, json_object_iter_value(at));
		}
		emit(emitter, &event, yaml_mapping_end_event_initialize(&event));
	} else if (json_is_array(value)) {
		emit(emitter, &event,
		     yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
							  json_is_object(json_array_get(value, 0))
								  ? YAML_BLOCK_SEQUENCE_STYLE
								  : YAML_FLOW_SEQUENCE_STYLE));
		for (size_t i = 0; (child = json_array_get(value, i)); i++)
			emit_value(emitter, child);
		emit(emitter, &event, yaml_sequence_end_event_initialize(&event));
	} else if (json_is_string(value)) {
		emit_scalar(emitter, json_string_value(value), true);
	} else {
		char text[32] = { 0 };

		json_dumpb(value, text, sizeof(text) - 1, JSON_ENCODE_ANY);
		emit_scalar(emitter, text, false);
	}
}

static int collect(void *out, unsigned char *bytes, size_t size)
{
	buf_add(out, (struct span){ (const char *)bytes, size });
	return 1;
}

struct span policy_to_yaml(const struct policy *policy, struct arena *arena)
{
	json_t *tree = policy_to_tree(policy);
	struct buf out = { 0 };
	yaml_emitter_t emitter;
	yaml_event_t event;

	if (!yaml_emitter_initialize(&emitter))
		memory_exhausted();
	yaml_emitter_set_output(&emitter, collect, &out);
	yaml_emitter_set_unicode(&emitter, 1);
	yaml_emitter_set_width(&emitter, -1);
	emit(&emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
	emit(&emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
	emit_value(&emitter, tree);
	emit(&emitter, &event, yaml_document_end_event_initialize(&event, 1));
	emit(&emitter, &event, yaml_stream_end_event_initialize(&event));
	yaml_emitter_delete(&emitter);
	json_decref(tree);
	return buf_finish(&out, arena);
}

struct span policy_to_json(const struct policy *policy, struct arena *arena)
{
	return json_finish(policy_to_tree(policy), arena);
}

const char *policy_digest(const struct policy *policy, struct arena *arena)
{
	return sha256_hex(arena, policy_to_yaml(policy, arena));
}
