#include "commitgate/policy/policy.h"
#include "conversion.h"

/* The options with which a rule checks nothing, so that it checks only what the peer asks for. */
static const char idle_options[] =
	"conventional: {checks: [], types: []}\n"
	"title-length: {max: none}\n"
	"blank-line: {after-title: false}\n"
	"whitespace: {title: [], body: []}\n"
	"body-length: {required: false}\n"
	"trailers: {duplicates: false, spelling: false, co-developed-by: false}\n";

json_t *policy_resolve(json_t *sketch, struct arena *arena, struct error *err)
{
	struct policy policy = { 0 };
	struct arena scratch = { 0 };
	json_t *resolved = NULL;

	if (policy_add_text(&policy, "the policy", sketch_write(sketch, &scratch), NULL, err) ==
		    0 &&
	    policy_finish(&policy, err) == 0) {
		struct span text = policy_to_json(&policy, &scratch);

		resolved = sketch_keep(arena, json_loadb(text.p, text.n, JSON_ALLOW_NUL, NULL));
	}
	policy_release(&policy);
	arena_release(&scratch);
	return resolved;
}

json_t *preset_resolve(const char *name, struct arena *arena)
{
	struct error ignored = { 0 };

	return policy_resolve(sketch_keep(arena, json_pack("{s[s]}", "extends", name)), arena,
			      &ignored);
}

static json_t *resolve_rule(const char *name, json_t *rule, struct arena *arena, struct error *err)
{
	json_t *sketch = sketch_keep(arena, json_pack("{s{sO}}", "rules", name, rule));

	return json_object_get(json_at(policy_resolve(sketch, arena, err), "rules"), name);
}

/* The loader's message starts with a place in a text that the user never sees. */
static const char *without_place(const char *message)
{
	const char *end = span_find(span_of(message), SPAN(": "));

	return end ? end + 2 : message;
}

json_t *rules_complete(struct conversion *conversion, json_t *rules)
{
	struct arena *arena = conversion->arena;
	struct error err = { 0 };
	json_t *idle = syntax_constant(arena, idle_options);
	const char *name;
	json_t *rule;
	void *next;

	json_object_foreach_safe(rules, next, name, rule) {
		const char *id = json_string_value(json_object_get(rule, "rule"));

		json_object_update_missing(rule, json_object_get(idle, id ? id : name));
		if (resolve_rule(name, rule, arena, &err))
			continue;
		conversion_refuse(conversion, arena_format(arena, "the settings for %s", name),
				  arena_format(arena, "Here, %s.", without_place(err.message)));
		json_object_del(rules, name);
	}
	return rules;
}

static bool includes(json_t *list, json_t *other)
{
	json_t *wanted;
	size_t i;

	json_array_foreach(other, i, wanted)
		if (!value_list_has(list, wanted))
			return false;
	return true;
}

/* The order of a list means nothing. */
static bool is_same(json_t *a, json_t *b)
{
	return json_equal(a, b) ||
	       (json_is_array(a) && json_is_array(b) && includes(a, b) && includes(b, a));
}

/* `present` is the resolved rule that `rule` is merged over, or NULL. */
static json_t *rule_difference(const char *name, json_t *present, json_t *rule, struct arena *arena)
{
	struct error ignored = { 0 };
	json_t *wanted = resolve_rule(name, rule, arena, &ignored);
	json_t *changes = sketch_keep(arena, json_object()), *id = json_object_get(rule, "rule");
	const char *option;
	json_t *value;

	if (!present) {
		if (id)
			json_object_set(changes, "rule", id);
		present = resolve_rule(name, changes, arena, &ignored);
	}
	/* A rule such as `pattern` does not load bare, so its defaults cannot be looked up. */
	if (!present) {
		json_object_update(changes, rule);
		if (span_equal(json_to_span(json_at(rule, "severity")), SPAN("error")))
			json_object_del(changes, "severity");
		return changes;
	}
	json_object_foreach(wanted, option, value)
		if (!is_same(json_object_get(present, option), value))
			json_object_set(changes, option, value);
	return changes;
}

json_t *rules_difference(struct conversion *conversion, json_t *from, json_t *to)
{
	struct arena *arena = conversion->arena;
	struct error ignored = { 0 };
	json_t *present = json_at(policy_resolve(from, arena, &ignored), "rules");
	json_t *difference = sketch_keep(arena, json_object()), *rule;
	const char *name;

	json_object_foreach(to, name, rule) {
		json_t *changes =
			rule_difference(name, json_object_get(present, name), rule, arena);

		if (!json_object_size(changes)) {
			if (json_object_get(present, name))
				continue;
			json_object_set_new(changes, "severity", json_string("error"));
		}
		if (json_object_get(rule, SKETCH_COMMENTS))
			json_object_set(changes, SKETCH_COMMENTS,
					json_object_get(rule, SKETCH_COMMENTS));
		json_object_set(difference, name, changes);
	}
	json_object_foreach(present, name, rule)
		if (!json_object_get(to, name))
			json_object_set_new(difference, name, json_string("off"));
	return difference;
}
