#include <ini.h>

#include "syntax.h"

/*
 * inih has a short line buffer, and ends a value at " ;". Both would change a pattern, and most
 * builds fix both at compile time. So it is shown the start of each line, and finds the sections
 * and keys there, while a value is taken from the whole line.
 */
struct reader {
	struct span rest, line;
	size_t indent, key_indent;
	bool continues; /* The line is indented below a key, and so is more of its value. */
	json_t *sections, *value;
	struct buf text; /* Of `value`. */
	bool has_duplicate;
};

static void end_value(struct reader *reader)
{
	if (reader->value)
		json_string_setn(reader->value, buf_span(&reader->text).p, reader->text.n);
	reader->value = NULL;
	reader->text.n = 0;
}

static char *next_line(char *start, int size, void *self)
{
	struct reader *reader = self;
	struct span shown;

	if (!span_next_line(&reader->rest, &reader->line))
		return NULL;
	reader->indent = span_while(reader->line, ascii_is_space).n;
	reader->line = span_trim(reader->line);
	reader->continues = reader->value && reader->indent > reader->key_indent;
	if (!reader->continues && span_starts(reader->line, SPAN("[")))
		end_value(reader);
	shown = span_take(reader->line, (size_t)size - sizeof(" \r\n"));
	snprintf(start, (size_t)size, "%s%.*s\n", reader->continues ? " " : "", SPAN_ARG(shown));
	return start;
}

static void add_text(struct reader *reader, struct span text)
{
	while (text.n) {
		buf_putc(&reader->text, text.p[0]);
		if (!span_eat(&text, SPAN("%%")))
			text = span_skip(text, 1);
	}
}

static bool is_key_byte(char c)
{
	return c != '=' && c != ':';
}

static int take_value(void *self, const char *section, const char *name, const char *cut_value)
{
	struct reader *reader = self;
	struct buf key = { 0 };
	json_t *keys;

	(void)cut_value;
	if (reader->continues) {
		buf_putc(&reader->text, '\n');
		add_text(reader, reader->line);
		return true;
	}
	end_value(reader);
	keys = sketch_object(reader->sections, section);
	if (!*section || !*name || !keys)
		return false;
	for (; *name; name++)
		buf_putc(&key, ascii_lower(*name));
	if (json_object_getn(keys, key.p, key.n))
		reader->has_duplicate = true;
	else if (json_object_setn_new(keys, key.p, key.n, json_string("")) == 0)
		reader->value = json_object_getn(keys, key.p, key.n);
	buf_release(&key);
	reader->key_indent = reader->indent;
	add_text(reader,
		 span_trim(span_skip(reader->line, span_while(reader->line, is_key_byte).n + 1)));
	return reader->value != NULL;
}

json_t *syntax_ini(const struct peer_file *file, struct arena *arena, struct error *err)
{
	struct reader reader = { .rest = file->text,
				 .sections = sketch_keep(arena, json_object()) };
	int bad_line = ini_parse_stream(next_line, &reader, take_value, &reader);

	end_value(&reader);
	buf_release(&reader.text);
	if (!bad_line)
		return reader.sections;
	error_fill(err, INVALID_SETTINGS, "%s:%d: %s", file->name, bad_line,
		   reader.has_duplicate ? "a key is set twice in one section"
					: "expected '[section]', or 'key = value' below one");
	return NULL;
}
