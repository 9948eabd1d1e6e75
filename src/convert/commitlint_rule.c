#include "commitlint.h"

static bool all_cases_in(json_t *cases, const char *const *styles)
{
	json_t *item;
	size_t i;

	json_array_foreach(cases, i, item)
		if (span_index(span_of(value_case(item)), styles) < 0)
			return false;
	return json_array_size(cases) > 0;
}

static bool has_case(json_t *cases, const char *style)
{
	json_t *item;
	size_t i;

	json_array_foreach(cases, i, item)
		if (span_equal(span_of(value_case(item)), span_of(style)))
			return true;
	return false;
}

/* For some values there is a dedicated rule, which has better messages and safe edits. */
static const struct row *row_for_value(struct arena *arena, const char *key, struct use *use)
{
	static const char *const styles[] = { "upper-first", "lower", "upper", "start", NULL };
	static const char *const capitals[] = { "upper-first", "start", "pascal", "upper", NULL };
	json_t *cases = value_to_list(arena, use->value);
	bool is_single = json_array_size(cases) == 1;

	if (!strcmp(key, "type-case always") && is_single && has_case(cases, "lower"))
		return row_find(commitlint_rows, "type-case always lower-case");
	if (!strcmp(key, "subject-case never") && all_cases_in(cases, capitals) &&
	    has_case(cases, "upper-first"))
		return row_find(commitlint_rows, "subject-case never sentence-case");
	if (!strcmp(key, "subject-case always") && is_single && all_cases_in(cases, styles)) {
		use->value = json_array_get(cases, 0);
		return row_find(commitlint_rows, "subject-case always one-case");
	}
	if (!strcmp(key, "scope-enum always") &&
	    span_equal(json_to_span(use->value), SPAN("workspace")))
		return row_find(commitlint_rows, "workspace scopes");
	return NULL;
}

static const struct row *row_for_name(struct arena *arena, const char *name, const char *condition)
{
	const struct row *row =
		row_find(commitlint_rows, arena_format(arena, "%s %s", name, condition));

	if (!row)
		row = row_find(commitlint_rows, name);
	return row && !row->how ? row : NULL;
}

static const struct row *row_for(struct arena *arena, const char *condition, struct use *use)
{
	static const char *const theirs[] = { "header", "type",	  "scope", "subject",
					      "body",	"footer", NULL };
	struct span rest = span_of(use->name), word = NO_SPAN;
	const struct row *row;
	int part;

	span_next(&rest, '-', &word);
	part = span_index(word, theirs);
	use->part = part > 0 ? theirs[part] : "title";
	row = row_for_value(arena, arena_format(arena, "%s %s", use->name, condition), use);
	if (!row)
		row = row_for_name(arena, use->name, condition);
	if (!row && part >= 0)
		row = row_for_name(arena, arena_format(arena, "PART-%.*s", SPAN_ARG(rest)),
				   condition);
	return row;
}

static void set_separators(struct conversion *conversion, const char *name, json_t *rule,
			   json_t *delimiters)
{
	struct buf separators = { 0 };
	json_t *delimiter;
	size_t i;

	json_array_foreach(delimiters, i, delimiter) {
		if (utf8_length(json_to_span(delimiter)) == 1)
			buf_add(&separators, json_to_span(delimiter));
		else
			conversion_differs(conversion, name,
					   "Only delimiters of one character are kept.");
	}
	if (separators.n)
		json_object_set_new(rule, "separators", json_from_span(buf_span(&separators)));
	buf_release(&separators);
}

static void set_references(struct arena *arena, json_t *rule, json_t *prefixes)
{
	json_t *prefix;
	size_t i;

	if (json_array_size(prefixes) == 1 &&
	    span_equal(json_to_span(json_array_get(prefixes, 0)), SPAN("#")))
		return;
	json_array_foreach(prefixes, i, prefix)
		json_array_append_new(sketch_list(rule, "references"),
				      json_string(arena_format(arena, "(?i)%.*s[\\w-]*[0-9]",
							       SPAN_ARG(json_to_span(prefix)))));
}

/* JSON has null for JavaScript's Infinity. */
static bool is_unlimited(const char *name, json_t *value)
{
	static const char *const infinities[] = { "Infinity", ".inf", NULL };

	return span_find(span_of(name), SPAN("-max-")) &&
	       (json_is_null(value) || span_index(json_to_span(value), infinities) >= 0);
}

static bool read_entry(json_t *entry, uint64_t *level, const char **condition)
{
	static const char *const conditions[] = { "always", "never", NULL };
	json_t *when = json_array_get(entry, 1);
	int chosen = when ? span_index(json_to_span(when), conditions) : 0;

	*condition = chosen < 0 ? NULL : conditions[chosen];
	return value_to_number(json_array_get(entry, 0), level) && *level <= LEVEL_ERROR &&
	       (*condition || !*level);
}

void commitlint_convert_rule(struct conversion *conversion, const char *name, json_t *entry,
			     uint64_t level, json_t *parser)
{
	struct arena *arena = conversion->arena;
	struct use use = { .name = name,
			   .value = json_array_get(entry, 2),
			   .is_warning = level == LEVEL_WARNING };
	json_t *delimiters = json_object_get(use.value, "delimiters"), *rule;
	const struct row *row;
	const char *condition;
	uint64_t its_level;

	if (!read_entry(entry, &its_level, &condition)) {
		conversion_refuse(
			conversion, name,
			"Expected a list of 0, 1 or 2, then always or never, then a value.");
		return;
	}
	if (its_level != level || is_unlimited(name, use.value))
		return;
	if (json_is_object(use.value))
		use.value = json_at(use.value, json_at(use.value, "scopes") ? "scopes" : "cases");
	if (!strcmp(name, "scope-delimiter-style"))
		delimiters = use.value;
	row = row_for(arena, condition, &use);
	if (row && row->fallback && !use.value)
		use.value = sketch_keep(arena, json_string(row->fallback));
	rule = conversion_apply(conversion, row, use);
	if (rule && span_starts(span_of(name), SPAN("scope-")))
		set_separators(conversion, name, rule, delimiters);
	if (rule && !strcmp(name, "references-empty"))
		set_references(arena, rule, json_object_get(parser, "issuePrefixes"));
}
