#include "commitlint.h"

#define USE_THE_PIPE "Let commitlint resolve it: " PRINT_CONFIG_PIPE

struct config {
	struct conversion *conversion;
	json_t *settings;
	json_t *rules; /* With those that it extends. */
	bool is_resolved, reads_breaking_mark, has_unknown_base;
};

static void extend(struct config *config, json_t *name)
{
	struct conversion *conversion = config->conversion;
	const struct shared_config *known = commitlint_configs;

	while (known->name && !span_equal(json_to_span(name), span_of(known->name)))
		known++;
	config->reads_breaking_mark |= known->reads_breaking_mark;
	if (config->is_resolved)
		return;
	if (known->name) {
		json_object_update(config->rules, syntax_constant(conversion->arena, known->rules));
		return;
	}
	config->has_unknown_base = true;
	conversion_refuse(
		conversion,
		arena_format(conversion->arena, "extends %.*s", SPAN_ARG(json_to_span(name))),
		USE_THE_PIPE);
}

static bool is_usual_option(struct arena *arena, const char *option, json_t *value, bool is_usual)
{
	json_t *usual =
		syntax_constant(arena, "headerCorrespondence: [type, scope, subject]\n"
				       "noteKeywords: [BREAKING CHANGE, BREAKING-CHANGE]\n");

	/* --print-config writes each pattern as {}, so only the parser's name tells what it was. */
	if (json_is_object(value))
		return is_usual;
	return !strcmp(option, "issuePrefixes") || span_starts(span_of(option), SPAN("revert")) ||
	       json_equal(value, json_object_get(usual, option));
}

static void read_parser(struct config *config)
{
	struct conversion *conversion = config->conversion;
	json_t *parser = json_object_get(config->settings, "parserPreset"), *value;
	struct span name = json_to_span(json_is_object(parser) ? json_at(parser, "name") : parser);
	bool is_conventional = span_ends(name, SPAN("conventionalcommits"));
	bool is_usual = is_conventional || span_ends(name, SPAN("angular"));
	const char *option;

	if (name.n && !is_usual)
		conversion_refuse(conversion, "parserPreset",
				  "Titles are read as Conventional Commits.");
	config->reads_breaking_mark |= is_conventional || (name.n && !is_usual) ||
				       json_at(parser, "parserOpts.headerPattern");
	json_object_foreach(json_object_get(parser, "parserOpts"), option, value)
		if (!is_usual_option(conversion->arena, option, value, is_usual))
			conversion_refuse(conversion,
					  arena_format(conversion->arena, "parserOpts.%s", option),
					  OWN_GRAMMAR);
}

/* Whether the value is an empty one, or one that --print-config fills in by itself. */
static bool says_nothing(const struct config *config, const char *key, json_t *value)
{
	if ((json_is_array(value) && !json_array_size(value)) ||
	    (json_is_object(value) && !json_object_size(value)))
		return true;
	if (!config->is_resolved)
		return false;
	return !strcmp(key, "prompt") ||
	       span_find(json_to_span(value), SPAN("conventional-changelog/commitlint")) ||
	       (!strcmp(key, "formatter") && span_find(json_to_span(value), SPAN("@commitlint")));
}

static void name_the_rest(struct config *config)
{
	const char *key;
	json_t *value;

	json_object_foreach(config->settings, key, value) {
		const struct row *row = row_find(commitlint_rows, key);

		if (row && row->becomes)
			conversion_refuse(config->conversion, key, "It belongs under 'rules'.");
		else if (!says_nothing(config, key, value))
			conversion_apply(config->conversion, row, (struct use){ .name = key });
	}
}

/* commitlint's default parser finds no type in "feat!:", which then fails these rules. */
static void forbid_breaking_mark(struct config *config)
{
	struct conversion *conversion = config->conversion;
	json_t *header = json_at(conversion->rules, "conventional"), *rule;

	if (config->reads_breaking_mark ||
	    !span_equal(json_to_span(json_at(header, "severity")), SPAN("error")) ||
	    !value_list_has(json_at(header, "checks"),
			    sketch_keep(conversion->arena, json_string("header"))))
		return;
	rule = conversion_apply(conversion,
				row_find(commitlint_rows, "subject-exclamation-mark never"),
				(struct use){ .name = "breaking-mark" });
	sketch_comment(rule,
		       "commitlint's default parser refuses 'feat!:'. Remove this to allow it.");
}

/* Whether a title such as "v1.2.3", which commitlint skips, would fail the preset's exemption. */
static bool could_fail_versions(json_t *rules)
{
	static const char *const styles[] = { "lower-first", "lower", NULL };
	const char *name;
	json_t *rule;

	json_object_foreach(rules, name, rule) {
		json_t *style = json_at(rule, "style");

		if (json_at(rule, "min") || json_at(rule, "ends-with") ||
		    span_equal(json_to_span(json_at(rule, "presence")), SPAN("required")) ||
		    span_equal(json_to_span(json_at(rule, "rule")), SPAN("conventional")) ||
		    (style && span_index(json_to_span(style), styles) < 0))
			return true;
	}
	return false;
}

/* The preset's overrides name only its own rules, so they are repeated for any others. */
static void skip_what_commitlint_skips(struct conversion *conversion, const char *preset)
{
	json_t *overrides = json_at(preset_resolve("conventional", conversion->arena), "overrides");
	bool has_body_rules = conversion_adds_body_rules(conversion, preset);
	json_t *override;
	size_t i;

	json_array_foreach(overrides, i, override)
		if (has_body_rules ||
		    (json_at(override, "when.title") && could_fail_versions(conversion->rules)))
			conversion_override(conversion, json_incref(json_at(override, "when")),
					    NULL, json_string_value(json_at(override, "reason")));
}

static void choose_exemptions(struct config *config)
{
	struct conversion *conversion = config->conversion;
	const char *preset = json_at(conversion->rules, "conventional") ? "conventional" : NULL;
	bool ignores;

	if (value_to_flag(json_at(config->settings, "defaultIgnores"), &ignores) && !ignores) {
		conversion_set_all(conversion, "merges");
		conversion_set_all(conversion, "reverts");
		preset = NULL;
	} else {
		skip_what_commitlint_skips(conversion, preset);
	}
	if (preset)
		conversion_extend(conversion, preset);
	sketch_object(conversion->rules, "no-fixup");
}

static int convert(struct conversion *conversion, json_t *settings)
{
	struct config config = { .conversion = conversion,
				 .settings = settings,
				 .rules = sketch_keep(conversion->arena, json_object()),
				 /* In a file, plugins are a list. */
				 .is_resolved = json_is_object(json_at(settings, "plugins")) };
	json_t *bases = value_to_list(conversion->arena, json_at(settings, "extends"));
	json_t *own = json_at(settings, "rules"), *value;
	const char *name;
	size_t i;

	if (own && !json_is_object(own) && !json_is_null(own))
		return error_set(conversion->err, INVALID_SETTINGS, "'rules' must be a mapping");
	json_array_foreach(bases, i, value)
		extend(&config, value);
	json_object_update(config.rules, own);
	read_parser(&config);
	/* Errors go first, so that where a rule is needed twice, they get its plain name. */
	for (uint64_t level = LEVEL_ERROR; level >= LEVEL_WARNING; level--)
		json_object_foreach(config.rules, name, value)
			commitlint_convert_rule(conversion, name, value, level,
						json_at(settings, "parserPreset.parserOpts"));
	if (!json_object_size(conversion->rules) && config.has_unknown_base) {
		error_set(conversion->err, INVALID_SETTINGS,
			  "its rules all come from what it extends");
		return error_hint(conversion->err, USE_THE_PIPE);
	}
	forbid_breaking_mark(&config);
	name_the_rest(&config);
	if (json_object_size(conversion->rules))
		choose_exemptions(&config);
	return 0;
}

const struct peer peer_commitlint = { "commitlint", ROLE_MESSAGES, commitlint_rows, convert };
