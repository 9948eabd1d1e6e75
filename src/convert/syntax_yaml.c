#include <yaml.h>

#include "commitgate/base/map.h"
#include "commitgate/policy/policy.h"
#include "syntax.h"

enum {
	/* Of a document with its aliases written out, where each value also counts as a byte. */
	LARGEST_EXPANSION = 4 * CONVERT_SIZE_LIMIT,
	LONGEST_NUMBER = 15,
};

struct reader {
	yaml_parser_t yaml;
	yaml_event_t event;
	const char *name;
	struct arena *arena;
	struct map anchors; /* Each with its value, and that value's size as its count. */
	size_t size;
	struct error *err;
};

static json_t *refuse(const struct reader *reader, yaml_mark_t mark, const char *problem)
{
	error_fill(reader->err, INVALID_SETTINGS, "%s:%zu:%zu: %s", reader->name, mark.line + 1,
		   mark.column + 1, problem);
	return NULL;
}

static bool advance(struct reader *reader)
{
	yaml_event_delete(&reader->event);
	if (yaml_parser_parse(&reader->yaml, &reader->event))
		return true;
	if (!reader->yaml.problem)
		memory_exhausted();
	refuse(reader, reader->yaml.problem_mark, reader->yaml.problem);
	error_fill_hint(reader->err, "YAML takes only plain spaces, not tabs or no-break spaces, "
				     "for indentation and after a key.");
	return false;
}

static json_t *scalar_of(const yaml_event_t *event)
{
	static const char *const nulls[] = { "", "~", "null", NULL };
	struct span text = { (const char *)event->data.scalar.value, event->data.scalar.length };
	uint64_t number;

	if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
		return json_from_span(text);
	if (span_index(text, nulls) >= 0)
		return json_null();
	if (span_equal_nocase(text, SPAN("true")))
		return json_true();
	if (span_equal_nocase(text, SPAN("false")))
		return json_false();
	if (text.n <= LONGEST_NUMBER && span_to_number(text, &number) &&
	    (text.n == 1 || text.p[0] != '0'))
		return json_integer((json_int_t)number);
	return json_from_span(text);
}

static json_t *read_value(struct reader *reader, int depth);

static json_t *read_list(struct reader *reader, int depth)
{
	json_t *list = sketch_keep(reader->arena, json_array());

	while (advance(reader)) {
		if (reader->event.type == YAML_SEQUENCE_END_EVENT)
			return list;
		if (json_array_append(list, read_value(reader, depth + 1)) < 0)
			break;
	}
	return NULL;
}

static json_t *read_mapping(struct reader *reader, int depth)
{
	json_t *mapping = sketch_keep(reader->arena, json_object());
	const yaml_event_t *event = &reader->event;

	while (advance(reader)) {
		const char *key;
		json_t *value, *merged;
		size_t i;

		if (event->type == YAML_MAPPING_END_EVENT) {
			merged = json_object_get(mapping, "<<");
			json_object_del(mapping, "<<");
			json_object_update_missing(mapping, merged);
			json_array_foreach(merged, i, value)
				json_object_update_missing(mapping, value);
			return mapping;
		}
		if (event->type != YAML_SCALAR_EVENT)
			return refuse(reader, event->start_mark, "expected a key");
		key = arena_format(reader->arena, "%s", (const char *)event->data.scalar.value);
		if (json_object_get(mapping, key))
			return refuse(reader, event->start_mark,
				      arena_format(reader->arena, "duplicate key '%.*s'",
						   BRIEF(span_of(key))));
		reader->size += event->data.scalar.length;
		if (!advance(reader) ||
		    json_object_set(mapping, key, read_value(reader, depth + 1)) < 0)
			break;
	}
	return NULL;
}

static json_t *read_alias(struct reader *reader)
{
	const struct map_entry *anchor =
		map_find(&reader->anchors, span_of((const char *)reader->event.data.alias.anchor));

	if (!anchor)
		return refuse(reader, reader->event.start_mark, "this alias has no anchor");
	reader->size += anchor->count;
	if (reader->size > LARGEST_EXPANSION)
		return refuse(reader, reader->event.start_mark,
			      "the aliases expand to more than the limit of 4 MiB");
	return anchor->value;
}

static const char *anchor_of(const yaml_event_t *event)
{
	if (event->type == YAML_SCALAR_EVENT)
		return (const char *)event->data.scalar.anchor;
	if (event->type == YAML_SEQUENCE_START_EVENT)
		return (const char *)event->data.sequence_start.anchor;
	return (const char *)event->data.mapping_start.anchor;
}

static json_t *read_value(struct reader *reader, int depth)
{
	const yaml_event_t *event = &reader->event;
	size_t start = reader->size++;
	struct span anchor;
	json_t *value;

	if (event->type == YAML_ALIAS_EVENT)
		return read_alias(reader);
	if (depth > POLICY_DEEPEST_NESTING)
		return refuse(reader, event->start_mark,
			      arena_format(reader->arena,
					   "nested deeper than the limit of %d levels",
					   POLICY_DEEPEST_NESTING));
	anchor = arena_copy(reader->arena, span_of(anchor_of(event)));
	if (event->type == YAML_SEQUENCE_START_EVENT) {
		value = read_list(reader, depth);
	} else if (event->type == YAML_MAPPING_START_EVENT) {
		value = read_mapping(reader, depth);
	} else {
		value = sketch_keep(reader->arena, scalar_of(event));
		reader->size += event->data.scalar.length;
	}
	if (value && anchor.n) {
		struct map_entry *entry = map_put(&reader->anchors, anchor);

		entry->value = value;
		entry->count = reader->size - start;
	}
	return value;
}

static json_t *read_stream(struct reader *reader)
{
	json_t *root = json_null();

	while (advance(reader)) {
		if (reader->event.type == YAML_STREAM_END_EVENT)
			return root;
		if (reader->event.type != YAML_DOCUMENT_START_EVENT)
			continue;
		if (!json_is_null(root))
			return refuse(reader, reader->event.start_mark,
				      "this starts a second YAML document");
		root = advance(reader) ? read_value(reader, 0) : NULL;
		if (!root)
			break;
	}
	return NULL;
}

json_t *syntax_yaml(const struct peer_file *file, struct arena *arena, struct error *err)
{
	struct reader reader = {
		.name = file->name, .arena = arena, .anchors.arena = arena, .err = err
	};
	json_t *root;

	if (!yaml_parser_initialize(&reader.yaml))
		memory_exhausted();
	yaml_parser_set_input_string(&reader.yaml,
				     (const unsigned char *)(file->text.p ? file->text.p : ""),
				     file->text.n);
	root = read_stream(&reader);
	yaml_event_delete(&reader.event);
	yaml_parser_delete(&reader.yaml);
	return root;
}

json_t *syntax_constant(struct arena *arena, const char *yaml)
{
	struct error ignored = { 0 };

	return syntax_yaml(&(struct peer_file){ "", span_of(yaml) }, arena, &ignored);
}
