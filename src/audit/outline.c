/* This only finds where values end. jansson parses each one that is looked at. */
#include "commitgate/audit/outline.h"

const char *const long_member_names[] = { "predicate", "repositories", "commits", "people",
					  "totals",    "overrides",    NULL };

/* Moves the text before the next ',' or ':' or closing bracket of this level into `*value`. */
static bool take_value(struct span *rest, struct span *value)
{
	size_t depth = 0, n = 0;

	for (; n < rest->n; n++) {
		char c = rest->p[n];

		if (c == '"') {
			for (n++; n < rest->n && rest->p[n] != '"'; n++)
				if (rest->p[n] == '\\')
					n++;
		} else if (c == '{' || c == '[') {
			depth++;
		} else if (!depth && (c == ',' || c == ':' || c == '}' || c == ']')) {
			break;
		} else if (c == '}' || c == ']') {
			depth--;
		}
	}
	*value = span_trim(span_take(*rest, n));
	*rest = span_skip(*rest, n);
	return value->n && rest->n;
}

static bool take_mark(struct span *rest, struct span mark)
{
	*rest = span_trim_start(*rest);
	return span_eat(rest, mark);
}

static void release_value(void *value)
{
	json_decref(value);
}

json_t *outline_value(struct span text, struct arena *arena)
{
	json_t *value =
		text.n ? json_loadb(text.p, text.n, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL)
		       : NULL;

	if (value)
		arena_defer(arena, release_value, value);
	return value;
}

/* A repeated member could show one thing here and another to a different reader. */
static bool take_member(struct outline *outline, struct span *rest, struct arena *arena)
{
	struct span key, value;
	const char *name;

	if (!take_value(rest, &key) || !take_mark(rest, SPAN(":")) || !take_value(rest, &value) ||
	    !(name = json_string_value(outline_value(key, arena))))
		return false;
	for (int i = 0; i < LONG_COUNT; i++) {
		if (strcmp(name, long_member_names[i]) != 0)
			continue;
		if (outline->text[i].p)
			return false;
		outline->text[i] = value;
		return true;
	}
	return !json_object_get(outline->fields, name) &&
	       json_object_set(outline->fields, name, outline_value(value, arena)) == 0;
}

int outline_parse(struct outline *outline, struct span text, struct arena *arena, struct error *err)
{
	struct span rest = text;
	bool is_good = take_mark(&rest, SPAN("{"));

	*outline = (struct outline){ .fields = json_object() };
	arena_defer(arena, release_value, outline->fields);
	do
		is_good = is_good && take_member(outline, &rest, arena);
	while (is_good && take_mark(&rest, SPAN(",")));
	if (is_good && take_mark(&rest, SPAN("}")) && !span_trim(rest).n)
		return 0;
	error_set(err, "invalid-report", "the report is cut short, or is not JSON, near line %zu",
		  span_count(span_take(text, text.n - rest.n), '\n') + 1);
	return error_hint(err, "Give a report that 'commitgate audit' wrote as json or in-toto.");
}

bool outline_next(struct outline_items *items)
{
	struct span *rest = &items->rest;

	if (!rest->n)
		return false;
	if (items->count || take_mark(rest, SPAN("["))) {
		if (take_mark(rest, SPAN("]"))) {
			items->is_malformed |= rest->n > 0;
			*rest = NO_SPAN;
			return false;
		}
		if ((!items->count++ || take_mark(rest, SPAN(","))) &&
		    take_value(rest, &items->item))
			return true;
	}
	items->is_malformed = true;
	*rest = NO_SPAN;
	return false;
}
