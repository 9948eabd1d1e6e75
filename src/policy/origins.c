/* Which file set each value of a policy. */
#include "resolved.h"

struct listing {
	struct arena *arena;
	json_t *rows;
};

static void add_row(const struct listing *listing, const char *key, json_t *value,
		    struct place place, const struct lock *lock)
{
	struct span file = utf8_repair(listing->arena, span_of(place.file));

	json_array_append_new(listing->rows,
			      json_pack("{sssOsososb}", "key", key, "value", value, "file",
					place.file ? json_from_span(file) : json_null(), "line",
					place.file ? json_integer(place.line) : json_null(),
					"locked", lock != NULL));
}

/* Adds a row for each option of the table that `values` has. */
static void add_options(const struct listing *listing, const char *owner,
			const struct rule_option *table, json_t *values, const struct place *places,
			const struct lock *lock)
{
	for (size_t i = 0; table && table[i].key; i++) {
		json_t *value = json_object_get(values, table[i].key);

		if (value)
			add_row(listing, arena_format(listing->arena, "%s%s", owner, table[i].key),
				value, places[i], lock);
	}
}

static void add_rules(const struct listing *listing, const char *path,
		      const struct ruleset *ruleset, json_t *tree)
{
	VEC_EACH(setting, *ruleset) {
		const char *owner = arena_format(listing->arena, "%s.%s.", path, setting->name);
		json_t *values = json_object_get(json_at(tree, path), setting->name);

		add_options(listing, owner, common_options, values, setting->origins->common,
			    setting->lock);
		add_options(listing, owner, setting->rule->options, values,
			    setting->origins->options, setting->lock);
	}
}

static void add_entry(const struct listing *listing, const char *key, size_t index, json_t *tree,
		      struct place place)
{
	add_row(listing, arena_format(listing->arena, "%s[%zu]", key, index),
		json_array_get(json_object_get(tree, key), index), place, NULL);
}

static json_t *list_origins(const struct policy *policy, struct arena *arena)
{
	const struct listing listing = { arena, json_array() };
	json_t *tree = policy_to_tree(policy);

	add_options(&listing, "", policy_options, tree, policy->option_origins, NULL);
	add_rules(&listing, "rules", &policy->rules, tree);
	add_rules(&listing, "pull-request.rules", &policy->pull_request, tree);
	for (size_t i = 0; i < policy->overrides.n; i++)
		add_entry(&listing, "overrides", i, tree, policy->overrides.at[i].place);
	for (size_t i = 0; i < policy->waivers.n; i++)
		add_entry(&listing, "waivers", i, tree, policy->waivers.at[i].place);
	json_decref(tree);
	return listing.rows;
}

struct span policy_origins_to_json(const struct policy *policy, struct arena *arena)
{
	return json_finish(list_origins(policy, arena), arena);
}

struct span policy_origins_to_text(const struct policy *policy, struct arena *arena)
{
	json_t *rows = list_origins(policy, arena), *row;
	struct buf out = { 0 };

	for (size_t i = 0; (row = json_array_get(rows, i)); i++) {
		const char *file = json_string_value(json_object_get(row, "file"));
		char *value =
			memory_check(json_dumps(json_object_get(row, "value"), JSON_ENCODE_ANY));

		if (file)
			buf_format(&out, "%s:%d", file,
				   (int)json_integer_value(json_object_get(row, "line")));
		else
			buf_puts(&out, "(not set)");
		buf_format(&out, "\t%s: %s%s\n", json_string_value(json_object_get(row, "key")),
			   value, json_is_true(json_object_get(row, "locked")) ? "\t(locked)" : "");
		free(value);
	}
	json_decref(rows);
	return buf_finish(&out, arena);
}
