#include "vocabulary.h"

#include "commitgate/base/nearest.h"
#include "commitgate/base/utf8.h"

static bool is_bare_byte(char c)
{
	return ascii_is_alnum(c) || c == '-' || c == '_';
}

const char *yaml_quote(struct arena *arena, struct span text)
{
	static const char *const keywords[] = { "null", "true", "false", "yes",
						"no",	"on",	"off",	 NULL };
	struct buf out = { 0 };

	if (text.n && ascii_is_alpha(text.p[0]) && span_while(text, is_bare_byte).n == text.n &&
	    span_index(text, keywords) < 0)
		return arena_copy(arena, text).p;
	buf_putc(&out, '\'');
	while (text.n) {
		int32_t c = utf8_next(&text);

		buf_repeat(&out, '\'', c == '\'');
		utf8_put(&out, utf8_is_unprintable(c) ? UTF8_REPLACEMENT : c);
	}
	buf_putc(&out, '\'');
	return buf_finish(&out, arena).p;
}

/* A plural, or one slip of the finger in a word long enough for that to be no coincidence. */
static bool is_spelling_of(const struct map_entry *rare, const struct map_entry *common)
{
	struct span longer = rare->key.n > common->key.n ? rare->key : common->key,
		    shorter = rare->key.n > common->key.n ? common->key : rare->key;

	if (span_eat(&longer, shorter) && shorter.n > 1 &&
	    (span_equal(longer, SPAN("s")) || span_equal(longer, SPAN("es"))))
		return true;
	return shorter.n >= 5 && nearest_distance(rare->key, common->key) == 1 &&
	       !ascii_is_digit(rare->key.p[rare->key.n - 1]);
}

static void add_wrapped(struct buf *list, const char *item)
{
	enum {
		WIDTH = 76
	};
	const char *newline = span_find_last_byte(buf_span(list), '\n');
	size_t column = newline ? (size_t)(list->p + list->n - newline)
				: list->n + strlen("    allowed: [");

	buf_join(list, column + strlen(item) > WIDTH ? ",\n      " : ", ", span_of(item));
}

struct vocabulary vocabulary_of(const struct map *words, struct arena *arena)
{
	const struct map_entry *sorted = map_by_count(words);
	bool *is_allowed = ARENA_ARRAY(arena, bool, words->n);
	struct buf allowed = { 0 }, aliases = { 0 };
	struct vocabulary vocabulary;

	for (size_t i = 0; i < words->n; i++) {
		size_t proper = 0;

		while (proper < i &&
		       !(is_allowed[proper] && is_spelling_of(&sorted[i], &sorted[proper])))
			proper++;
		is_allowed[i] = proper == i && sorted[i].count > 1;
		if (is_allowed[i])
			add_wrapped(&allowed, yaml_quote(arena, sorted[i].key));
		else if (proper < i)
			add_wrapped(&aliases,
				    arena_format(arena, "%s: %s", yaml_quote(arena, sorted[i].key),
						 yaml_quote(arena, sorted[proper].key)));
	}
	vocabulary.allowed = buf_finish(&allowed, arena);
	vocabulary.aliases = buf_finish(&aliases, arena);
	return vocabulary;
}
