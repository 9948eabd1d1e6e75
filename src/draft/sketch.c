#include "commitgate/draft/sketch.h"

#include "commitgate/base/utf8.h"

enum {
	WIDTH = 88,
	INDENT = 2,
};

static void release(void *value)
{
	json_decref(value);
}

json_t *sketch_keep(struct arena *arena, json_t *value)
{
	arena_defer(arena, release, value);
	return value;
}

json_t *sketch_object(json_t *parent, const char *key)
{
	if (!json_object_get(parent, key))
		json_object_set_new(parent, key, json_object());
	return json_object_get(parent, key);
}

json_t *sketch_list(json_t *parent, const char *key)
{
	if (!json_object_get(parent, key))
		json_object_set_new(parent, key, json_array());
	return json_object_get(parent, key);
}

void sketch_comment(json_t *object, const char *text)
{
	json_array_append_new(sketch_list(object, SKETCH_COMMENTS), json_string(text));
}

/* Whatever YAML forbids or takes for a line end, and whatever a reader could not see. */
static bool needs_escape(int32_t c)
{
	return c != ' ' && (utf8_is_unprintable(c) || utf8_is_space(c));
}

static bool has_escapes(struct span text)
{
	while (text.n)
		if (needs_escape(utf8_next(&text)))
			return true;
	return false;
}

/* Each of the `special` characters gets `escape` before it. */
static void put_escaped(struct buf *out, struct span text, const char *special, char escape)
{
	while (text.n) {
		bool is_special = span_find_byte(span_of(special), text.p[0]);
		int32_t c = utf8_next(&text);

		if (is_special)
			buf_putc(out, escape);
		if (needs_escape(c))
			buf_format(out, c > 0xffff ? "\\U%08X" : "\\u%04X", (unsigned)c);
		else
			utf8_put(out, c);
	}
}

static bool is_bare_byte(char c)
{
	return ascii_is_alnum(c) || c == '-' || c == '_';
}

static void put_text(struct buf *out, struct span text)
{
	static const char *const keywords[] = { "null", "true", "false", "yes", "no", "on", NULL };

	if (text.n && ascii_is_alpha(text.p[0]) && span_while(text, is_bare_byte).n == text.n &&
	    span_index(text, keywords) < 0) {
		buf_add(out, text);
	} else if (has_escapes(text)) {
		buf_putc(out, '"');
		put_escaped(out, text, "\"\\", '\\');
		buf_putc(out, '"');
	} else {
		buf_putc(out, '\'');
		put_escaped(out, text, "'", '\'');
		buf_putc(out, '\'');
	}
}

static size_t column(const struct buf *out)
{
	const char *newline = span_find_last_byte(buf_span(out), '\n');

	return newline ? (size_t)(out->p + out->n - newline) - 1 : out->n;
}

/* Adds a word or an item after a space, or where it does not fit, after `next_line`. */
static void put_wrapped(struct buf *out, struct span item, const char *next_line, size_t indent)
{
	if (column(out) + item.n + 2 > WIDTH) {
		buf_puts(out, next_line);
		buf_repeat(out, ' ', indent);
	} else {
		buf_putc(out, ' ');
	}
	buf_add(out, item);
}

static void put_comments(struct buf *out, json_t *object, size_t indent)
{
	json_t *comment;
	size_t i;

	json_array_foreach(json_object_get(object, SKETCH_COMMENTS), i, comment) {
		struct span rest = json_to_span(comment), word;
		struct buf next_line = { 0 }, escaped = { 0 };

		buf_format(&next_line, "\n%*s#", (int)indent, "");
		buf_add(out, span_skip(buf_span(&next_line), 1));
		while (span_next_word(&rest, &word)) {
			escaped.n = 0;
			put_escaped(&escaped, word, "", 0);
			put_wrapped(out, buf_span(&escaped), next_line.p, 1 + INDENT);
		}
		buf_putc(out, '\n');
		buf_release(&next_line);
		buf_release(&escaped);
	}
}

static void put_flow(struct buf *out, json_t *value, size_t wrap_indent);

static void put_item(struct buf *out, const char *key, json_t *value, bool is_first,
		     size_t wrap_indent)
{
	struct buf item = { 0 };

	if (key) {
		put_text(&item, span_of(key));
		buf_puts(&item, ": ");
	}
	put_flow(&item, value, 0);
	if (is_first) {
		buf_add(out, buf_span(&item));
	} else if (wrap_indent) {
		buf_putc(out, ',');
		put_wrapped(out, buf_span(&item), "\n", wrap_indent);
	} else {
		buf_format(out, ", %.*s", SPAN_ARG(buf_span(&item)));
	}
	buf_release(&item);
}

/* With a `wrap_indent` of 0 it stays on one line. */
static void put_flow(struct buf *out, json_t *value, size_t wrap_indent)
{
	const char *key;
	json_t *item;
	size_t i = 0;

	if (json_is_array(value)) {
		buf_putc(out, '[');
		json_array_foreach(value, i, item)
			put_item(out, NULL, item, i == 0, wrap_indent);
		buf_putc(out, ']');
	} else if (json_is_object(value)) {
		buf_putc(out, '{');
		json_object_foreach(value, key, item)
			put_item(out, key, item, i++ == 0, wrap_indent);
		buf_putc(out, '}');
	} else if (json_is_string(value)) {
		put_text(out, json_to_span(value));
	} else if (json_is_integer(value)) {
		buf_number(out, (uint64_t)json_integer_value(value));
	} else if (json_is_boolean(value)) {
		buf_puts(out, json_is_true(value) ? "true" : "false");
	} else {
		buf_puts(out, "none");
	}
}

static void put_key(struct buf *out, const char *key, size_t indent)
{
	buf_repeat(out, ' ', indent);
	put_text(out, span_of(key));
	buf_putc(out, ':');
}

/* One line if that fits, and else a line for each key of the value. */
static void put_entry(struct buf *out, const char *key, json_t *value, size_t indent)
{
	size_t start;
	const char *inner;
	json_t *item;

	put_key(out, key, indent);
	start = out->n;
	buf_putc(out, ' ');
	put_flow(out, value, json_is_array(value) ? indent + INDENT : 0);
	if (!json_object_size(value) || column(out) <= WIDTH) {
		buf_putc(out, '\n');
		return;
	}
	out->n = start;
	buf_putc(out, '\n');
	json_object_foreach(value, inner, item)
		put_entry(out, inner, item, indent + INDENT);
}

static void put_rules(struct buf *out, json_t *rules, size_t indent)
{
	const char *name;
	json_t *rule;

	if (!json_object_size(rules))
		return;
	put_key(out, "rules", indent);
	buf_putc(out, '\n');
	json_object_foreach(rules, name, rule) {
		json_t *options = json_copy(rule), *severity = json_object_get(rule, "severity");

		put_comments(out, rule, indent + INDENT);
		json_object_del(options, SKETCH_COMMENTS);
		put_entry(out, name,
			  severity && json_object_size(options) == 1 ? severity : options,
			  indent + INDENT);
		json_decref(options);
	}
}

static void put_override(struct buf *out, json_t *override)
{
	const size_t indent = (size_t)2 * INDENT;
	struct buf entries = { 0 };
	const char *key;
	json_t *value;

	json_object_foreach(override, key, value)
		if (strcmp(key, SKETCH_COMMENTS) != 0)
			put_entry(&entries, key, value, indent);
	put_comments(out, override, INDENT);
	buf_puts(out, "  - ");
	buf_add(out, span_skip(buf_span(&entries), indent));
	buf_release(&entries);
}

struct span sketch_write(json_t *sketch, struct arena *arena)
{
	json_t *request = json_object_get(sketch, "pull-request"), *override;
	json_t *overrides = json_object_get(sketch, "overrides");
	struct buf out = { 0 };
	size_t i;

	put_comments(&out, sketch, 0);
	if (json_array_size(json_object_get(sketch, "extends")))
		put_entry(&out, "extends", json_object_get(sketch, "extends"), 0);
	if (json_object_size(json_object_get(sketch, "rules")))
		buf_putc(&out, '\n');
	put_rules(&out, json_object_get(sketch, "rules"), 0);
	if (json_object_size(request)) {
		buf_putc(&out, '\n');
		put_comments(&out, request, 0);
		buf_puts(&out, "pull-request:\n");
		if (json_object_get(request, "inherit"))
			put_entry(&out, "inherit", json_object_get(request, "inherit"), INDENT);
		put_rules(&out, json_object_get(request, "rules"), INDENT);
	}
	if (json_array_size(overrides))
		buf_puts(&out, "\noverrides:\n");
	json_array_foreach(overrides, i, override)
		put_override(&out, override);
	return buf_finish(&out, arena);
}
