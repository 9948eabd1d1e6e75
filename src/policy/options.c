#include "options.h"

#include "commitgate/base/nearest.h"

int options_parse_bool(struct span text)
{
	static const char *const words[] = { "false", "true", "no", "yes", "off", "on", NULL };
	int index = span_index(span_trim(text), words);

	return index < 0 ? -1 : index % 2;
}

static int expected(const struct decoder *decoder, const char *key, const struct node *node,
		    const char *what)
{
	place_error(node->place, decoder->err, "'%s' takes %s", key, what);
	if (node->cut_by_comment)
		error_hint(decoder->err, "YAML reads an unquoted '#' as the start of a comment. "
					 "Put the value in single quotes.");
	return -1;
}

/* YAML changes a pattern without complaint in several ways. Each leaves a trace. */
static int check_for_damage(const struct decoder *decoder, const struct node *node)
{
	const char *problem = NULL;

	if (node->cut_by_comment)
		problem = "YAML cuts this value short at its '#'";
	else if (span_find_byte(node->text, '\n'))
		problem = "this value holds a line break, from a \"\\n\" in double quotes or a "
			  "block that starts with | or >";
	for (size_t i = 0; i < node->text.n && !problem; i++)
		if ((unsigned char)node->text.p[i] < ' ' && node->text.p[i] != '\t')
			problem = "this value holds a control character; in double quotes YAML "
				  "itself reads escapes such as \\b";
	if (!problem)
		return 0;
	place_error(node->place, decoder->err, "%s", problem);
	return error_hint(decoder->err, "Write it on one line, in single quotes.");
}

static int compile(const struct decoder *decoder, const struct node *node, enum regex_syntax syntax,
		   struct item *item)
{
	struct error why;

	item->regex = regex_compile(decoder->arena, node->text, syntax, &why);
	if (item->regex)
		return 0;
	return place_error(node->place, decoder->err, "bad %s '%.*s': %s",
			   syntax == REGEX_PATTERN ? "pattern" : "glob", BRIEF(node->text),
			   why.message);
}

static int read_named_file(const struct decoder *decoder, const struct node *node,
			   struct item *item)
{
	const struct policy_files *files = decoder->files;
	const char *name = files->locate(files->self, node->place.file, node->text.p, decoder->err);
	int found = name ? files->read(files->self, name, &item->content, decoder->err) : -1;

	if (!found)
		return place_error(node->place, decoder->err, "there is no file '%s'", name);
	if (found < 0)
		return error_prefix(decoder->err, "%s:%u:%u: ", node->place.file, node->place.line,
				    node->place.column);
	item->content = arena_copy(decoder->arena, item->content);
	return 0;
}

static int decode_item(const struct decoder *decoder, const char *key, enum option_type type,
		       const struct node *node, struct item *item);

/* An item that is written {matches: PATTERN}, or for people {file: PATH}. */
static int decode_mapping_item(const struct decoder *decoder, const char *key,
			       enum option_type type, const struct node *node, struct item *item)
{
	const char *const keys[] = { "matches", type == TYPE_PEOPLE ? "file" : NULL, NULL };
	const struct node *file = node_get(node, "file");

	if (node_expect_mapping(node, key, keys, decoder->err) < 0)
		return -1;
	if (type == TYPE_PATHS)
		return expected(decoder, key, node, "globs, not patterns");
	if (node->count > 1)
		return expected(decoder, key, node, "'matches' or 'file', or a list that has both");
	if (!file) {
		item->is_matches = type != TYPE_PATTERNS;
		return decode_item(decoder, key, TYPE_PATTERNS, node->first->value, item);
	}
	if (decode_item(decoder, key, TYPE_FILES, file, item) < 0)
		return -1;
	return people_parse(decoder->arena, item, file->place, decoder->err);
}

static enum regex_syntax syntax_of(enum option_type type)
{
	if (type == TYPE_PATTERNS)
		return REGEX_PATTERN;
	return type == TYPE_PATHS ? REGEX_PATH_GLOB : REGEX_NAME_GLOB;
}

static int decode_item(const struct decoder *decoder, const char *key, enum option_type type,
		       const struct node *node, struct item *item)
{
	if (node->type == NODE_MAPPING && node->count && type != TYPE_WORDS && type != TYPE_FILES)
		return decode_mapping_item(decoder, key, type, node, item);
	if (node->type != NODE_SCALAR ||
	    !(type == TYPE_PATTERNS ? node->text : span_trim(node->text)).n)
		return expected(
			decoder, key, node,
			"text, or a list of it; put text with brackets or '#' in single quotes");
	if (check_for_damage(decoder, node) < 0)
		return -1;
	item->text = type == TYPE_PATTERNS ? node->text
					   : arena_copy(decoder->arena, span_trim(node->text));
	item->folded = utf8_fold(decoder->arena, node->text);
	if (type == TYPE_FILES)
		return read_named_file(decoder, node, item);
	if (type == TYPE_PATHS && span_starts(item->text, SPAN("!")))
		return place_error(node->place, decoder->err, "a glob cannot be negated with '!'");
	if (type == TYPE_WORDS || type == TYPE_PEOPLE || type == TYPE_NAMES)
		return 0;
	return compile(decoder, node, syntax_of(type), item);
}

int options_decode_items(const struct decoder *decoder, const char *key, enum option_type type,
			 const struct node *node, struct items *items)
{
	const struct node *child = node->type == NODE_LIST ? node->first : node;
	bool wants_pattern = type == TYPE_PATTERNS;

	items->n = node->type == NODE_LIST ? node->count : 1;
	items->at = ARENA_ARRAY(decoder->arena, struct item, items->n);
	for (size_t i = 0; i < items->n; i++, child = child->next) {
		if (wants_pattern && node->type == NODE_LIST && node->plain &&
		    child->type == NODE_SCALAR && child->plain) {
			place_error(
				node->place, decoder->err,
				"YAML reads these brackets as a list, not as part of a pattern");
			return error_hint(decoder->err, "Put each pattern in single quotes, as in "
							"'[A-Z]' or ['one', 'two'].");
		}
		if (decode_item(decoder, key, type, child, &items->at[i]) < 0)
			return -1;
	}
	return 0;
}

static int decode_keyed(const struct decoder *decoder, const struct rule_option *option,
			const struct node *node, struct items *items)
{
	if (node->type != NODE_MAPPING)
		return expected(decoder, option->key, node, "a mapping of names to values");
	*items = (struct items){ .at = ARENA_ARRAY(decoder->arena, struct item, node->count) };
	for (const struct node *key = node->first; key; key = key->next) {
		struct item *item = &items->at[items->n++];

		if (decode_item(decoder, option->key, TYPE_WORDS, key, item) < 0 ||
		    options_decode_items(decoder, option->key, option->type, key->value,
					 &item->values) < 0)
			return -1;
	}
	return 0;
}

static int decode_choice(const struct decoder *decoder, const struct rule_option *option,
			 const struct node *node)
{
	int index, truth;

	if (node->type != NODE_SCALAR)
		return expected(decoder, option->key, node, "one word");
	index = span_index(span_trim(node->text), option->choices);
	if (index >= 0)
		return index;
	/* YAML has several words for each truth value, and tools turn `off` into `false`. */
	truth = options_parse_bool(node->text);
	for (index = 0; truth >= 0 && option->choices[index]; index++)
		if (options_parse_bool(span_of(option->choices[index])) == truth)
			return index;
	place_error(node->place, decoder->err, "'%.*s' is not a value of '%s'", BRIEF(node->text),
		    option->key);
	return nearest_hint(decoder->err, node->text, option->choices);
}

static int decode_choices(const struct decoder *decoder, const struct rule_option *option,
			  const struct node *node, unsigned *choices)
{
	*choices = 0;
	for (const struct node *word = node->type == NODE_LIST ? node->first : node; word;
	     word = word == node ? NULL : word->next) {
		int index = decode_choice(decoder, option, word);

		if (index < 0)
			return -1;
		*choices |= 1U << index;
	}
	return 0;
}

static int decode_size(const struct decoder *decoder, const struct rule_option *option,
		       const struct node *node, size_t *size)
{
	uint64_t number = option->is_minimum ? 0 : NO_LIMIT;

	if (!span_equal_nocase(node->text, SPAN("none")) &&
	    (!span_to_number(span_trim(node->text), &number) || number > INT32_MAX))
		return expected(decoder, option->key, node, "a whole number, or 'none'");
	*size = (size_t)number;
	return 0;
}

static int decode_value(const struct decoder *decoder, const struct rule_option *option,
			const struct node *node, void *target)
{
	void *field = (char *)target + option->offset;
	int value;

	switch (option->type) {
	case TYPE_BOOL:
		value = options_parse_bool(node->text);
		*(bool *)field = value > 0;
		return value < 0 ? expected(decoder, option->key, node, "true or false") : 0;
	case TYPE_SIZE:
		return decode_size(decoder, option, node, field);
	case TYPE_CHOICE:
		value = *(int *)field = decode_choice(decoder, option, node);
		return value < 0 ? -1 : 0;
	case TYPE_CHOICES:
		return decode_choices(decoder, option, node, field);
	case TYPE_TEXT:
		if (node->type != NODE_SCALAR || !span_trim(node->text).n || node->cut_by_comment)
			return expected(decoder, option->key, node,
					node->cut_by_comment ? "text, which YAML cuts short here"
							     : "text");
		*(const char **)field = arena_copy(decoder->arena, span_trim(node->text)).p;
		return 0;
	default:
		return option->keyed ? decode_keyed(decoder, option, node, field)
				     : options_decode_items(decoder, option->key, option->type,
							    node, field);
	}
}

size_t options_list_keys(const struct rule_option *table, const char **keys, size_t count)
{
	for (; table && table->key; table++)
		keys[count++] = table->key;
	keys[count] = NULL;
	return count;
}

int options_set_defaults(const struct decoder *decoder, const struct rule_option *table,
			 void *target)
{
	for (; table && table->key; table++) {
		const struct node *node;

		if (!table->fallback)
			continue;
		node = node_parse(decoder->arena, table->key, span_of(table->fallback),
				  decoder->err);
		if (!node || decode_value(decoder, table, node, target) < 0)
			return -1;
	}
	return 0;
}

int options_decode(const struct decoder *decoder, const struct rule_option *table,
		   const struct node *mapping, void *target, unsigned *given)
{
	for (unsigned i = 0; table && table[i].key; i++) {
		const struct node *value = node_get(mapping, table[i].key);

		if (!value)
			continue;
		if (decode_value(decoder, &table[i], value, target) < 0)
			return -1;
		*given |= 1U << i;
	}
	return 0;
}

int options_decode_all(const struct decoder *decoder, const struct rule_option *table,
		       const struct node *mapping, const char *what, void *target, unsigned *given)
{
	const char *keys[MOST_OPTIONS + 1];

	options_list_keys(table, keys, 0);
	if (node_expect_mapping(mapping, what, keys, decoder->err) < 0)
		return -1;
	return options_decode(decoder, table, mapping, target, given);
}

static size_t size_of(const struct rule_option *option)
{
	static const size_t sizes[] = { [TYPE_BOOL] = sizeof(bool),
					[TYPE_SIZE] = sizeof(size_t),
					[TYPE_CHOICE] = sizeof(int),
					[TYPE_CHOICES] = sizeof(unsigned),
					[TYPE_TEXT] = sizeof(const char *) };

	return option->type < TYPE_WORDS ? sizes[option->type] : sizeof(struct items);
}

void options_copy(const struct rule_option *table, unsigned given, void *target, const void *source)
{
	for (int i = 0; table && table[i].key; i++)
		if (chosen(given, i))
			memcpy((char *)target + table[i].offset,
			       (const char *)source + table[i].offset, size_of(&table[i]));
}

bool items_equal(const struct items *a, const struct items *b)
{
	if (a->n != b->n)
		return false;
	for (size_t i = 0; i < a->n; i++) {
		const struct item *x = &a->at[i], *y = &b->at[i];

		if (!span_equal(x->text, y->text) || x->is_matches != y->is_matches ||
		    !span_equal(x->content, y->content) || !items_equal(&x->values, &y->values))
			return false;
	}
	return true;
}

static bool values_equal(const struct rule_option *option, const void *a, const void *b)
{
	if (option->type == TYPE_TEXT)
		return span_equal(span_of(*(const char *const *)a),
				  span_of(*(const char *const *)b));
	return option->type < TYPE_WORDS ? !memcmp(a, b, size_of(option)) : items_equal(a, b);
}

bool options_equal(const struct rule_option *table, unsigned given, const void *a, const void *b)
{
	for (int i = 0; table && table[i].key; i++)
		if (chosen(given, i) && !values_equal(&table[i], (const char *)a + table[i].offset,
						      (const char *)b + table[i].offset))
			return false;
	return true;
}

void options_note_places(const struct rule_option *table, const struct node *mapping,
			 struct place *places)
{
	for (int i = 0; table && table[i].key; i++) {
		const struct node *value = node_get(mapping, table[i].key);

		if (value)
			places[i] = value->place;
	}
}
