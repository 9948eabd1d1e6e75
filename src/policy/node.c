#include "node.h"

#include <stdio.h>
#include <yaml.h>

#include "commitgate/base/nearest.h"

#define QUOTE_HINT "Put patterns and globs in single quotes, as in '*.md' or '^fix: \\d+'."

struct parser {
	yaml_parser_t yaml;
	yaml_event_t event;
	struct arena *arena;
	const char *file;
	struct span source, rest; /* `rest` is the source from `cursor` on, in UTF-8. */
	yaml_mark_t cursor;
	struct error *err;
};

int place_error(struct place place, struct error *err, const char *format, ...)
{
	char text[sizeof(err->message)];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	return error_set(err, "invalid-policy", "%s:%u:%u: %s", place.file, place.line,
			 place.column, text);
}

static struct place place_of(const struct parser *parser, yaml_mark_t mark)
{
	return (struct place){ parser->file, (unsigned)mark.line + 1, (unsigned)mark.column + 1 };
}

/* For bad bytes libyaml gives only an offset. */
static int explain_bad_bytes(const struct parser *parser)
{
	struct span before = span_take(parser->source, parser->yaml.problem_offset);
	const char *newline = span_find_last_byte(before, '\n');
	size_t column = newline ? (size_t)(span_end(before) - newline) : before.n + 1;
	struct place place = { parser->file, (unsigned)span_count(before, '\n') + 1,
			       (unsigned)column };

	place_error(place, parser->err, "%s", parser->yaml.problem);
	return error_hint(parser->err,
			  "Save the file as UTF-8, or as UTF-16 with a byte-order mark.");
}

static int next_event(struct parser *parser)
{
	const yaml_parser_t *yaml = &parser->yaml;

	yaml_event_delete(&parser->event);
	if (yaml_parser_parse(&parser->yaml, &parser->event))
		return 0;
	if (yaml->error == YAML_MEMORY_ERROR || !yaml->problem)
		memory_exhausted();
	if (yaml->error == YAML_READER_ERROR)
		return explain_bad_bytes(parser);
	place_error(place_of(parser, yaml->problem_mark), parser->err, "%s%s%s", yaml->problem,
		    yaml->context ? " " : "", yaml->context ? yaml->context : "");
	if (span_find(parser->source, SPAN("\xc2\xa0")))
		return error_hint(parser->err, "The file has a no-break space (U+00A0), which YAML "
					       "does not take for a space.");
	return error_hint(parser->err, "Indent with spaces, not tabs. %s", QUOTE_HINT);
}

static bool is_followed_by_tight_comment(struct parser *parser)
{
	yaml_mark_t end = parser->event.end_mark, *at = &parser->cursor;
	struct span after;

	while (parser->rest.n &&
	       (at->line < end.line || (at->line == end.line && at->column < end.column))) {
		at->column++;
		if (utf8_next(&parser->rest) == '\n')
			*at = (yaml_mark_t){ .line = at->line + 1 };
	}
	for (after = parser->rest; span_eat(&after, SPAN(" "));)
		;
	return span_eat(&after, SPAN("#")) && after.n && !ascii_is_space(after.p[0]);
}

static void read_scalar(struct parser *parser, struct node *node)
{
	static const char *const nulls[] = { "", "~", "null", NULL };
	const yaml_event_t *event = &parser->event;

	node->text =
		arena_copy(parser->arena, (struct span){ (const char *)event->data.scalar.value,
							 event->data.scalar.length });
	node->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
	node->type = node->plain && span_index(node->text, nulls) >= 0 ? NODE_NULL : NODE_SCALAR;
	node->cut_by_comment = node->plain && is_followed_by_tight_comment(parser);
}

static int read_node(struct parser *parser, int depth, struct node *node);

static int read_children(struct parser *parser, int depth, struct node *node)
{
	struct map keys = { .arena = parser->arena };
	struct node **link = &node->first;

	if (depth >= POLICY_DEEPEST_NESTING)
		return place_error(node->place, parser->err,
				   "nested deeper than the limit of %d levels",
				   POLICY_DEEPEST_NESTING);
	while (next_event(parser) == 0) {
		struct node *child;

		if (parser->event.type == YAML_SEQUENCE_END_EVENT ||
		    parser->event.type == YAML_MAPPING_END_EVENT)
			return 0;
		*link = child = ARENA_NEW(parser->arena, struct node);
		link = &child->next;
		node->count++;
		if (read_node(parser, depth + 1, child) < 0)
			return -1;
		if (node->type == NODE_LIST)
			continue;
		if (child->type != NODE_SCALAR)
			return place_error(child->place, parser->err, "expected a key");
		if (!map_first_sight(&keys, utf8_fold(parser->arena, child->text)))
			return place_error(child->place, parser->err, "duplicate key '%.*s'",
					   BRIEF(child->text));
		child->value = ARENA_NEW(parser->arena, struct node);
		if (next_event(parser) < 0 || read_node(parser, depth + 1, child->value) < 0)
			return -1;
	}
	return -1;
}

static int read_node(struct parser *parser, int depth, struct node *node)
{
	const yaml_event_t *event = &parser->event;
	const yaml_char_t *tag = NULL, *anchor = NULL;

	node->place = place_of(parser, event->start_mark);
	if (event->type == YAML_SCALAR_EVENT) {
		tag = event->data.scalar.tag;
		anchor = event->data.scalar.anchor;
		read_scalar(parser, node);
	} else if (event->type == YAML_SEQUENCE_START_EVENT) {
		tag = event->data.sequence_start.tag;
		node->type = NODE_LIST;
		node->plain = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
	} else if (event->type == YAML_MAPPING_START_EVENT) {
		tag = event->data.mapping_start.tag;
		node->type = NODE_MAPPING;
	}
	if (tag || anchor || event->type == YAML_ALIAS_EVENT) {
		place_error(node->place, parser->err, "YAML %s are not supported",
			    tag ? "tags (a leading '!')"
				: "anchors and aliases (a leading '&' or '*')");
		return error_hint(parser->err, "%s To share settings, use 'extends'.", QUOTE_HINT);
	}
	return node->type == NODE_LIST || node->type == NODE_MAPPING
		       ? read_children(parser, depth, node)
		       : 0;
}

static int read_stream(struct parser *parser, struct node *root)
{
	if (next_event(parser) < 0)
		return -1;
	parser->rest = parser->event.data.stream_start.encoding == YAML_UTF8_ENCODING
			       ? span_without_bom(parser->source)
			       : utf8_convert(parser->arena, parser->source, "UTF-16");
	if (next_event(parser) < 0)
		return -1;
	if (parser->event.type == YAML_STREAM_END_EVENT)
		return 0;
	if (next_event(parser) < 0 || read_node(parser, 0, root) < 0)
		return -1;
	/* The end of the document, then what should be the end of the stream. */
	for (int i = 0; i < 2; i++)
		if (next_event(parser) < 0)
			return -1;
	if (parser->event.type != YAML_STREAM_END_EVENT)
		return place_error(place_of(parser, parser->event.start_mark), parser->err,
				   "a policy is one YAML document; this starts a second");
	return 0;
}

struct node *node_parse(struct arena *arena, const char *file, struct span text, struct error *err)
{
	struct parser parser = { .arena = arena, .file = file, .source = text, .err = err };
	struct node *root = ARENA_NEW(arena, struct node);
	int status;

	root->place = (struct place){ file, 1, 1 };
	if (!yaml_parser_initialize(&parser.yaml))
		memory_exhausted();
	yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)(text.p ? text.p : ""),
				     text.n);
	status = read_stream(&parser, root);
	yaml_event_delete(&parser.event);
	yaml_parser_delete(&parser.yaml);
	return status < 0 ? NULL : root;
}

const struct node *node_get(const struct node *mapping, const char *key)
{
	for (const struct node *entry = mapping->first; entry; entry = entry->next)
		if (span_equal_nocase(entry->text, span_of(key)))
			return entry->value;
	return NULL;
}

int node_expect_mapping(const struct node *node, const char *what, const char *const *keys,
			struct error *err)
{
	if (node->type != NODE_MAPPING && node->type != NODE_NULL)
		return place_error(node->place, err, "%s must be a mapping of keys to values",
				   what);
	for (const struct node *key = node->first; key && keys; key = key->next) {
		if (span_index(key->text, keys) < 0) {
			place_error(key->place, err, "unknown key '%.*s' in %s", BRIEF(key->text),
				    what);
			return nearest_hint(err, key->text, keys);
		}
	}
	return 0;
}
