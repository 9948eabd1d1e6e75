#include "commitgate/commit/title.h"
#include "conversion.h"

#define KEEPS_FIXUPS "A leftover fixup fails `no-fixup`, whatever this says."

/* A row with an id is a rule or an ignore. The others are the keys of [general]. */
static const struct row rows[] = {
	{ "title-max-length", "title-length: {max: N}", .id = "T1", .option = "line-length",
	  .fallback = "72" },
	{ "title-trailing-whitespace", "whitespace: {title: [trailing]}", .id = "T2" },
	{ "title-trailing-punctuation", "title-punctuation: {forbidden: '?:!.,;'}", .id = "T3" },
	{ "title-hard-tab", "whitespace: {title: [tab]}", .id = "T4" },
	{ "title-must-not-contain-word", "title-words: {forbidden: WORDS, vague: false}",
	  .id = "T5", .option = "words", .fallback = "WIP" },
	{ "title-leading-whitespace", "whitespace: {title: [leading]}", .id = "T6" },
	{ "title-match-regex", "pattern: {in: title, require: PATTERN}", .id = "T7",
	  .option = "regex" },
	{ "title-min-length", "title-length: {min: N}", .id = "T8", .option = "min-length",
	  .fallback = "5" },
	{ "body-max-line-length", "body-line-length: {max: N, exempt: []}", .id = "B1",
	  .option = "line-length", .fallback = "80" },
	{ "body-trailing-whitespace", "whitespace: {body: [trailing]}", .id = "B2" },
	{ "body-hard-tab", "whitespace: {body: [tab]}", .id = "B3" },
	{ "body-first-line-empty", "blank-line: {after-title: true}", .id = "B4" },
	{ "body-min-length", "body-length: {min: N, count-trailers: true}", .id = "B5",
	  .option = "min-length", .fallback = "20" },
	{ "body-is-missing", "body-length: {required: true, count-trailers: true}", .id = "B6" },
	{ "body-changed-file-mention", "changed-files: {mentioned: WORDS}", .id = "B7",
	  .option = "files" },
	{ "body-match-regex", "pattern: {in: description, require: PATTERN}", .id = "B8",
	  .option = "regex" },
	{ "author-valid-email", "identity: {who: author, placeholders: true}", .id = "M1" },
	{ "author-valid-email.regex", .how = "The `email` of that rule." },
	{ "contrib-title-conventional-commits",
	  "conventional: {types: WORDS, checks: [header, type, type-case]}", .id = "CT1",
	  .option = "types", .fallback = CONVENTIONAL_TYPES },
	{ "contrib-body-requires-signed-off-by", "signoff: {match: present, merges: false}",
	  .id = "CC1" },
	{ "contrib-disallow-cleanup-commits", "no-fixup: {}", .id = "CC2" },
	{ "contrib-allowed-authors", .id = "CC3",
	  .refusal = "Give the rule 'identity' your list of authors, as in 'listed-in: AUTHORS'." },
	{ "ignore-by-title", .id = "I1", .option = "regex", .how = "An override by `title`." },
	{ "ignore-by-body", .id = "I2", .option = "regex", .how = "An override by `message`." },
	{ "ignore-body-lines", .id = "I3", .option = "regex",
	  .how = "The `exempt-lines` of `body-line-length`.",
	  .difference = "Such lines may have any length, but other rules still read them." },
	{ "ignore-by-author-name", .id = "I4", .option = "regex",
	  .how = "An override by `author`, whose pattern is also tried on the address." },
	{ "ignore", .how = "These rules are off." },
	{ "contrib", .how = "These rules are on." },
	{ "regex-style-search",
	  .how = "Unless it is true, the patterns of M1 and of I1 to I4 get a leading `^`." },
	{ "ignore-merge-commits", .how = "With `false`, each rule gets `merges: true`." },
	{ "ignore-revert-commits", .how = "With `false`, each rule gets `reverts: true`." },
	{ "ignore-fixup-commits", .how = KEEPS_FIXUPS },
	{ "ignore-fixup-amend-commits", .how = KEEPS_FIXUPS },
	{ "ignore-squash-commits", .how = KEEPS_FIXUPS },
	{ "extra-path", .refusal = "Its rules are Python. Use the rule 'pattern' or 'program'." },
	{ "fail-without-commits", .refusal = "Give the flag --fail-on-empty instead." },
	{ "verbosity", .refusal = NO_EFFECT },
	{ "debug", .refusal = NO_EFFECT },
	{ "ignore-stdin", .refusal = NO_EFFECT },
	{ "staged", .refusal = NO_EFFECT },
	{ 0 },
};

struct config {
	struct conversion *conversion;
	struct arena *arena;
	json_t *general;
	json_t *sections; /* By "ID", or for a named rule by "ID:NAME". */
};

static bool general_flag(const struct config *config, const char *key, bool fallback)
{
	json_t *value = json_object_get(config->general, key);
	bool flag;

	if (value_to_flag(value, &flag))
		return flag;
	if (value)
		conversion_refuse(config->conversion, key, "Its value is not true or false.");
	return fallback;
}

/* The row of "RULE" or "RULE:NAME", and its key in `sections`. NULL if it is no rule. */
static const struct row *find_rule(struct arena *arena, struct span text, const char **key)
{
	struct span rule = NO_SPAN;
	const struct row *row;

	span_next(&text, ':', &rule);
	row = row_find(rows, arena_copy(arena, span_trim(rule)).p);
	if (!row || !row->id)
		return NULL;
	*key = text.n ? arena_format(arena, "%s:%.*s", row->id, SPAN_ARG(span_trim(text)))
		      : row->id;
	return row;
}

/* The keys of the rules in a list, as a set. */
static json_t *read_rule_list(const struct config *config, json_t *list)
{
	json_t *keys = sketch_keep(config->arena, json_object());
	json_t *names = value_split(config->arena, list, ','), *name;
	const char *key;
	size_t i;

	json_array_foreach(names, i, name) {
		if (find_rule(config->arena, json_to_span(name), &key))
			json_object_set_new(keys, key, json_null());
		else if (span_equal(json_to_span(name), SPAN("all")))
			json_object_set_new(keys, "all", json_null());
		else
			conversion_refuse(config->conversion, json_string_value(name),
					  "It is not one of gitlint's own rules.");
	}
	return keys;
}

static bool takes_option(const struct row *row, const char *option)
{
	if (!strcmp(option, "ignore"))
		return row->how && strcmp(row->id, "I3") != 0;
	if (!strcmp(row->id, "M1"))
		return !strcmp(option, "regex");
	if (!strcmp(row->id, "B6"))
		return !strcmp(option, "ignore-merge-commits");
	return row->option && !strcmp(option, row->option);
}

static void read_sections(struct config *config, json_t *settings)
{
	json_t *contrib = read_rule_list(config, json_at(config->general, "contrib"));
	const char *name, *option, *key;
	json_t *section, *value;

	for (const struct row *row = rows; row->setting; row++)
		if (row->id && (row->id[0] != 'C' || json_object_get(contrib, row->id)))
			sketch_object(config->sections, row->id);
	json_object_foreach(config->general, option, value) {
		const struct row *row = row_find(rows, option);

		conversion_apply(config->conversion, row && !row->id && !row->becomes ? row : NULL,
				 (struct use){ .name = option });
	}
	json_object_foreach(settings, name, section) {
		const struct row *row = find_rule(config->arena, span_of(name), &key);

		if (section == config->general)
			continue;
		if (!row || !json_object_get(config->sections, row->id)) {
			conversion_refuse(config->conversion, name,
					  row ? "It is not listed under 'contrib'."
					      : "It is not one of gitlint's own rules.");
			continue;
		}
		json_object_update(sketch_object(config->sections, key), section);
		json_object_foreach(section, option, value)
			if (!takes_option(row, option))
				conversion_apply(
					config->conversion, NULL,
					(struct use){ .name = arena_format(config->arena, "%s.%s",
									   name, option) });
	}
}

/* A section's `regex` as gitlint applies it to one line, which starts at `start`. NULL if none. */
static json_t *line_pattern(const struct config *config, const struct row *row, json_t *section,
			    const char *start)
{
	struct span text = json_to_span(json_at(section, "regex"));
	bool searches = general_flag(config, "regex-style-search", false);
	json_t *pattern = json_at(section, "regex");

	if (!text.n)
		return NULL;
	if (strcmp(start, "^") != 0 ||
	    (!searches && (text.p[0] != '^' || span_find_byte(text, '|'))))
		pattern = sketch_keep(
			config->arena,
			json_string(arena_format(config->arena, "%s%s(?:%.*s)", start,
						 searches ? ".*?" : "", SPAN_ARG(text))));
	if (value_is_pattern(config->arena, pattern))
		return pattern;
	conversion_refuse(config->conversion, row->setting,
			  "Its value is not a pattern that PCRE2 accepts.");
	return NULL;
}

/* gitlint puts each word into a pattern as it is, and here a word is only itself. */
static json_t *read_words(const struct config *config, const struct row *row, json_t *value)
{
	json_t *words = value_split(config->arena, value, ','), *word;
	size_t i;

	json_array_foreach(words, i, word)
		if (!strcmp(row->id, "T5") &&
		    json_is_object(value_whole_match(config->arena, json_to_span(word))))
			conversion_differs(config->conversion, row->setting,
					   "Each word is plain text here, not a pattern.");
	return words;
}

static void add_rule(const struct config *config, const char *key, json_t *section)
{
	const struct row *row = find_rule(config->arena, span_of(key), &key);
	const char *own_name = strchr(key, ':');
	struct use use = { .name = own_name ? own_name + 1 : row->setting,
			   .stands_alone = own_name != NULL };
	json_t *rule;

	if (row->how)
		return;
	if (row->option) {
		use.value = json_object_get(section, row->option);
		if (!use.value && row->fallback)
			use.value = sketch_keep(config->arena, json_string(row->fallback));
		if (!json_string_length(use.value))
			return;
		if (strstr(row->becomes, "WORDS"))
			use.value = read_words(config, row, use.value);
	}
	rule = conversion_apply(config->conversion, row, use);
	if (rule && !strcmp(row->id, "M1"))
		json_object_set(rule, "email", line_pattern(config, row, section, "^"));
}

static void exempt_lines(const struct config *config, json_t *ignored, json_t *rule)
{
	const char *key, *unused;
	json_t *section;

	json_object_foreach(config->sections, key, section) {
		const struct row *row = find_rule(config->arena, span_of(key), &unused);
		json_t *pattern;

		if (strcmp(row->id, "I3") != 0 || json_object_get(ignored, key))
			continue;
		pattern = line_pattern(config, row, section, "^");
		if (pattern)
			conversion_differs(config->conversion, row->setting, row->difference);
		if (pattern && rule)
			json_array_append(sketch_list(rule, "exempt-lines"), pattern);
	}
}

/* The rules that are in force while a set of them is ignored. */
static json_t *rules_without(const struct config *config, json_t *ignored)
{
	struct conversion *conversion = config->conversion;
	json_t *kept = conversion->rules, *rules = sketch_keep(config->arena, json_object());
	const char *key;
	json_t *section;
	bool skips;

	conversion->rules = rules;
	json_object_foreach(config->sections, key, section)
		if (!json_object_get(ignored, key) && !json_object_get(ignored, "all"))
			add_rule(config, key, section);
	exempt_lines(config, ignored, json_at(rules, "body-line-length"));
	if (!general_flag(config, "ignore-merge-commits", true)) {
		conversion_set_all(conversion, "merges");
		if (json_at(rules, "body-length.required") &&
		    (!value_to_flag(json_at(config->sections, "B6.ignore-merge-commits"), &skips) ||
		     skips))
			json_object_del(json_at(rules, "body-length"), "merges");
	}
	if (!general_flag(config, "ignore-revert-commits", true))
		conversion_set_all(conversion, "reverts");
	sketch_object(rules, "no-fixup");
	conversion->rules = kept;
	return rules_complete(conversion, rules);
}

static json_t *condition_of(const struct config *config, const struct row *row, json_t *section)
{
	if (!strcmp(row->id, "I1"))
		return json_pack("{sO}", "title", line_pattern(config, row, section, "^"));
	if (!strcmp(row->id, "I2"))
		return json_pack("{sO}", "message", line_pattern(config, row, section, "(?<=\\n)"));
	if (!strcmp(row->id, "I4"))
		return json_pack("{s{sO}}", "author", "matches",
				 line_pattern(config, row, section, "^"));
	return NULL;
}

static void add_ignore(const struct config *config, const char *key, json_t *section,
		       json_t *always_ignored)
{
	struct conversion *conversion = config->conversion;
	const struct row *row = find_rule(config->arena, span_of(key), &key);
	json_t *when = sketch_keep(config->arena, condition_of(config, row, section));
	json_t *ignored, *patch = NULL;

	if (!when)
		return;
	ignored = read_rule_list(config, json_at(section, "ignore"));
	if (json_at(section, "ignore") && !json_at(ignored, "all")) {
		size_t own = json_object_size(ignored);

		json_object_update(ignored, always_ignored);
		if (json_object_size(ignored) > own)
			conversion_differs(conversion, row->setting,
					   "The rules that [general] ignores stay off for these "
					   "commits. gitlint turns them on again.");
		patch = rules_difference(
			conversion,
			sketch_keep(config->arena, json_pack("{sO}", "rules", conversion->rules)),
			rules_without(config, ignored));
		if (!json_object_size(patch))
			return;
	}
	conversion_override(conversion, json_incref(when), patch,
			    arena_format(config->arena, "It matches gitlint's %s.", row->setting));
}

/* The preset skips merges and reverts in its own rules, so it fits only where gitlint skips both.
 */
static void skip_kinds(const struct config *config)
{
	struct conversion *conversion = config->conversion;
	json_t *kinds = sketch_keep(config->arena, json_array());
	const char *preset = NULL;

	if (general_flag(config, "ignore-merge-commits", true))
		json_array_append_new(kinds, json_string("merge"));
	if (general_flag(config, "ignore-revert-commits", true))
		json_array_append_new(kinds, json_string("revert"));
	if (json_array_size(kinds) == 2) {
		preset = "gitlint";
		conversion_extend(conversion, preset);
	}
	if (json_array_size(kinds) && conversion_adds_body_rules(conversion, preset))
		conversion_override(conversion, json_pack("{sO}", "kind", kinds), NULL,
				    "Git wrote the message.");
}

static int convert(struct conversion *conversion, json_t *settings)
{
	enum {
		MOST_SECTIONS = 100
	};
	struct config config = { .conversion = conversion,
				 .arena = conversion->arena,
				 .general = json_at(settings, "general"),
				 .sections = sketch_keep(conversion->arena, json_object()) };
	json_t *ignored, *section;
	const char *key;

	if (json_object_size(settings) > MOST_SECTIONS)
		return error_set(conversion->err, INVALID_SETTINGS,
				 "it has more than the limit of %d sections", MOST_SECTIONS);
	ignored = read_rule_list(&config, json_at(config.general, "ignore"));
	read_sections(&config, settings);
	conversion->rules = rules_without(&config, ignored);
	skip_kinds(&config);
	json_object_foreach(config.sections, key, section)
		if (!json_object_get(ignored, key))
			add_ignore(&config, key, section, ignored);
	return 0;
}

const struct peer peer_gitlint = { "gitlint", ROLE_MESSAGES, rows, convert };
