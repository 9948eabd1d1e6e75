#include "conversion.h"

#define NEEDS_KEYS "Give the rule 'signature' the keys that you trust."

static const struct row rows[] = {
	{ "header.length", .becomes = "title-length: {max: N}" },
	{ "header.imperative", .becomes = "title-mood: {}",
	  .difference = "Only forms of common English verbs are flagged." },
	{ "header.case", .becomes = "title-case: {style: TEXT, names: false}" },
	{ "header.invalidLastCharacters", .becomes = "title-punctuation: {forbidden: TEXT}" },
	{ "header.jira.keys", .becomes = "issue-reference: {references: WORDS}" },
	{ "body.required", .becomes = "body-length: {required: true}",
	  .difference = "Trailers do not count as a body." },
	{ "dco", .becomes = "signoff: {match: any, merges: false}" },
	{ "maximumOfOneCommit", .becomes = "max-commits: {max: 1}" },
	{ "conventional.types",
	  .becomes = "conventional: {types: WORDS, checks: [header, type, type-case]}" },
	{ "conventional.scopes", .becomes = "conventional: {scopes: WORDS, separators: ','}",
	  .difference = "Where a title lists several scopes, each of them must match." },
	{ "conventional.descriptionLength", .becomes = "conventional: {max-description: N}" },
	{ "gpg", .refusal = NEEDS_KEYS },
	{ "gpgSignatureGitHubOrg", .refusal = NEEDS_KEYS },
	{ "spellcheck", .refusal = "Give the rule 'spelling' a dictionary." },
	{ "license", .refusal = "commitgate does not read what files hold." },
	{ 0 },
};

/* Each item of a list, in a pattern. The arena owns the result. */
static json_t *each_in(struct arena *arena, json_t *value, const char *before, const char *after)
{
	json_t *items = value_to_list(arena, value), *list = sketch_keep(arena, json_array()),
	       *item;
	size_t i;

	json_array_foreach(items, i, item)
		json_array_append_new(list, json_string(arena_format(
						    arena, "%s%.*s%s", before,
						    SPAN_ARG(value_to_text(arena, item)), after)));
	return list;
}

/* conform always allows feat and fix, and searches a scope for each of its patterns. */
static json_t *complete_conventional(struct arena *arena, json_t *given)
{
	json_t *all = sketch_keep(arena, json_copy(given)), *item;
	json_t *types = value_to_list(arena, json_at(given, "types"));
	json_t *scopes = each_in(arena, json_at(given, "scopes"), "", "");
	size_t i;

	json_object_set_new(all, "types", json_pack("[ss]", "feat", "fix"));
	value_merge(all, "types", types);
	json_object_set_new(all, "scopes", json_array());
	json_array_foreach(scopes, i, item)
		json_array_append_new(json_at(all, "scopes"), json_pack("{sO}", "matches", item));
	if (value_is_unset(json_at(all, "descriptionLength")))
		json_object_set_new(all, "descriptionLength", json_integer(72));
	return all;
}

static void convert_setting(struct conversion *conversion, const char *path, json_t *value)
{
	struct arena *arena = conversion->arena;
	const struct row *row = row_find(rows, path);
	struct span text = json_to_span(value);
	const char *key;
	json_t *inner;

	if (!strcmp(path, "conventional") && json_is_object(value)) {
		value = complete_conventional(arena, value);
		if (!json_array_size(json_at(value, "scopes")))
			json_object_set_new(sketch_object(conversion->rules, "conventional"),
					    "scope", json_string("forbidden"));
	}
	if (value_is_unset(value) ||
	    (!strcmp(path, "gpg") && json_is_false(json_at(value, "required"))))
		return;
	if (!row && json_is_object(value)) {
		json_object_foreach(value, key, inner)
			convert_setting(conversion, arena_format(arena, "%s.%s", path, key), inner);
		return;
	}
	if (!strcmp(path, "header.case"))
		value = sketch_keep(arena,
				    json_string(arena_format(arena, "%.*s-first", SPAN_ARG(text))));
	if (!strcmp(path, "header.jira.keys"))
		value = each_in(arena, value, "\\b", "-[1-9][0-9]*");
	conversion_apply(conversion, row, (struct use){ .name = path, .value = value });
}

static int convert(struct conversion *conversion, json_t *settings)
{
	json_t *policies = json_at(settings, "policies"), *policy, *value, *spec = NULL;
	const char *key;
	size_t i;

	if (!json_is_array(policies))
		return error_set(conversion->err, INVALID_SETTINGS, "'policies' must be a list");
	json_object_foreach(settings, key, value)
		if (value != policies)
			conversion_apply(conversion, NULL, (struct use){ .name = key });
	json_array_foreach(policies, i, policy) {
		const char *type = json_string_value(json_at(policy, "type"));

		if (!type)
			conversion_refuse(conversion, "a policy", "It has no type.");
		else if (!strcmp(type, "license"))
			conversion_apply(conversion, row_find(rows, type),
					 (struct use){ .name = type });
		else if (strcmp(type, "commit") != 0)
			conversion_apply(conversion, NULL, (struct use){ .name = type });
		else if (spec || !json_is_object(json_at(policy, "spec")))
			conversion_refuse(conversion, "a commit policy",
					  "Only the first that has a 'spec' is read.");
		else
			spec = json_at(policy, "spec");
	}
	json_object_foreach(spec, key, value)
		convert_setting(conversion, key, value);
	return 0;
}

const struct peer peer_conform = { "conform", ROLE_MESSAGES, rows, convert };
