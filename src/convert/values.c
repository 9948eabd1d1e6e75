#include "commitgate/base/regex.h"
#include "conversion.h"

bool value_to_number(json_t *value, uint64_t *number)
{
	*number = (uint64_t)json_integer_value(value);
	if (json_is_integer(value))
		return json_integer_value(value) >= 0;
	return span_to_number(span_trim(json_to_span(value)), number);
}

bool value_to_flag(json_t *value, bool *flag)
{
	struct span text = span_trim(json_to_span(value));

	*flag = json_is_true(value) || span_equal_nocase(text, SPAN("true"));
	return *flag || json_is_false(value) || span_equal_nocase(text, SPAN("false"));
}

bool value_is_unset(json_t *value)
{
	uint64_t number;
	bool flag;

	if (json_is_array(value))
		return !json_array_size(value);
	if (value_to_flag(value, &flag))
		return !flag;
	if (json_is_integer(value) && value_to_number(value, &number))
		return !number;
	return !value || json_is_null(value) ||
	       (json_is_string(value) && !json_string_length(value));
}

bool value_is_pattern(struct arena *arena, json_t *value)
{
	struct error ignored = { 0 };
	struct span text = value_to_text(arena, value);

	return text.n && regex_compile(arena, text, REGEX_PATTERN, &ignored);
}

bool value_list_has(json_t *list, json_t *item)
{
	for (size_t i = 0; i < json_array_size(list); i++)
		if (json_equal(json_array_get(list, i), item))
			return true;
	return false;
}

void value_merge(json_t *options, const char *option, json_t *value)
{
	json_t *present = json_object_get(options, option), *before, *item;
	size_t i;

	if (!json_is_array(present)) {
		json_object_set(options, option, value);
		return;
	}
	before = json_copy(present);
	json_array_foreach(value, i, item)
		if (!value_list_has(before, item))
			json_array_append(present, item);
	json_decref(before);
}

struct span value_to_text(struct arena *arena, json_t *value)
{
	if (json_is_integer(value))
		return span_of(
			arena_format(arena, "%" JSON_INTEGER_FORMAT, json_integer_value(value)));
	if (json_is_boolean(value))
		return span_of(json_is_true(value) ? "true" : "false");
	return json_to_span(value);
}

json_t *value_split(struct arena *arena, json_t *value, char separator)
{
	json_t *pieces = sketch_keep(arena, json_array());
	struct span rest = value_to_text(arena, value), piece;

	while (span_next(&rest, separator, &piece))
		if (span_trim(piece).n)
			json_array_append_new(pieces, json_from_span(span_trim(piece)));
	return pieces;
}

json_t *value_to_list(struct arena *arena, json_t *value)
{
	if (json_is_array(value))
		return value;
	if (!value || json_is_null(value))
		return sketch_keep(arena, json_array());
	return sketch_keep(arena, json_pack("[O]", value));
}

static bool is_literal_byte(char c)
{
	return !span_find_byte(SPAN("\\^$.|?*+()[]{}"), c);
}

json_t *value_whole_match(struct arena *arena, struct span pattern)
{
	if (span_while(pattern, is_literal_byte).n == pattern.n)
		return sketch_keep(arena, json_from_span(pattern));
	return sketch_keep(arena, json_pack("{ss}", "matches",
					    arena_format(arena, "^(?:%.*s)$", SPAN_ARG(pattern))));
}

const char *value_case(json_t *name)
{
	static const struct {
		const char *theirs, *ours;
	} cases[] = {
		{ "lower-case", "lower" },	    { "lowercase", "lower" },
		{ "upper-case", "upper" },	    { "uppercase", "upper" },
		{ "sentence-case", "upper-first" }, { "sentencecase", "upper-first" },
		{ "start-case", "start" },	    { "camel-case", "camel" },
		{ "pascal-case", "pascal" },	    { "kebab-case", "kebab" },
		{ "snake-case", "snake" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (span_equal_nocase(json_to_span(name), span_of(cases[i].theirs)))
			return cases[i].ours;
	return NULL;
}

/* Each of these returns a new reference, or NULL if the value does not suit. */

static json_t *as_number(struct arena *arena, json_t *value)
{
	uint64_t number;

	(void)arena;
	return value_to_number(value, &number) ? json_integer((json_int_t)number) : NULL;
}

static json_t *as_text(struct arena *arena, json_t *value)
{
	struct span text = value_to_text(arena, value);

	return text.n ? json_from_span(text) : NULL;
}

static json_t *as_character(struct arena *arena, json_t *value)
{
	return utf8_length(value_to_text(arena, value)) == 1 ? as_text(arena, value) : NULL;
}

static json_t *as_key(struct arena *arena, json_t *value)
{
	struct span key = span_trim(value_to_text(arena, value));

	span_eat_end(&key, SPAN(":"));
	return key.n && !span_find_byte(key, ':') ? json_from_span(key) : NULL;
}

static json_t *as_pattern(struct arena *arena, json_t *value)
{
	return value_is_pattern(arena, value) ? as_text(arena, value) : NULL;
}

static json_t *as_word(struct arena *arena, json_t *value)
{
	json_t *pattern = json_object_get(value, "matches");

	if (pattern)
		return json_pack("{so}", "matches", as_pattern(arena, pattern));
	return as_text(arena, value);
}

static json_t *as_case(struct arena *arena, json_t *value)
{
	(void)arena;
	return json_string(value_case(value));
}

static const struct placeholder {
	const char *name, *expected;
	json_t *(*read)(struct arena *arena, json_t *value);
	bool is_list;
} placeholders[] = {
	{ "N", "a whole number", as_number, false },
	{ "TEXT", "text", as_text, false },
	{ "CHAR", "one character", as_character, false },
	{ "KEY", "a trailer's key", as_key, false },
	{ "PATTERN", "a pattern that PCRE2 accepts", as_pattern, false },
	{ "CASE", "a letter case", as_case, false },
	{ "CASES", "a list of letter cases", as_case, true },
	{ "WORDS", "a list of words, or of patterns that PCRE2 accepts", as_word, true },
};

static json_t *read_placeholder(struct arena *arena, const struct placeholder *placeholder,
				json_t *value)
{
	json_t *items = value_to_list(arena, value), *list, *item;
	size_t i;

	if (!placeholder->is_list)
		return placeholder->read(arena, value);
	list = sketch_keep(arena, json_array());
	json_array_foreach(items, i, item)
		if (json_array_append_new(list, placeholder->read(arena, item)) < 0)
			return NULL;
	return json_incref(list);
}

json_t *value_fill(struct arena *arena, const char *template, const struct use *use,
		   const char **problem)
{
	json_t *rule = syntax_constant(arena, template);
	json_t *options = json_object_iter_value(json_object_iter(rule)), *word;
	const char *option;

	json_object_foreach(options, option, word) {
		if (span_equal(json_to_span(word), SPAN("PART")))
			json_string_set(word, use->part);
		for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
			if (!span_equal(json_to_span(word), span_of(placeholders[i].name)))
				continue;
			if (json_object_set_new(
				    options, option,
				    read_placeholder(arena, &placeholders[i], use->value)) == 0)
				break;
			*problem = arena_format(arena, "Its value is not %s.",
						placeholders[i].expected);
			return NULL;
		}
	}
	return rule;
}
