#include "commitgate/commit/record.h"

#include "commitgate/base/utf8.h"

enum {
	SHORTEST_ID = 7
};

struct span record_clean(struct arena *arena, struct span text)
{
	struct buf out = { 0 };

	for (text = span_without_bom(text); text.n;) {
		int32_t code_point = utf8_next(&text);

		if (code_point == '\r' || code_point == '\n')
			buf_putc(&out, '\n');
		else
			utf8_put(&out, utf8_is_space(code_point) ? ' ' : code_point);
	}
	return buf_finish(&out, arena);
}

/* An id may stand in a list, as "- 1234567". */
static struct span id_of_line(struct span line)
{
	struct span word = NO_SPAN;

	span_next_word(&line, &word);
	if (span_equal(word, SPAN("-")) || span_equal(word, SPAN("*")))
		span_next_word(&line, &word);
	return word.n >= SHORTEST_ID && span_while(word, ascii_is_hex).n == word.n ? word : NO_SPAN;
}

bool record_next_id(struct span *text, struct span *id)
{
	struct span line;

	while (span_next_line(text, &line))
		if ((*id = id_of_line(line)).p)
			return true;
	return false;
}

/* All that comes before the first id. */
static struct span heading_of(struct span text)
{
	struct span rest = text, id;

	return record_next_id(&rest, &id) ? span_between(text.p, id.p) : text;
}

bool record_parse(struct span text, struct record *record)
{
	struct span heading = heading_of(text), rest = heading, word;
	const char *name = NULL;

	*record = (struct record){ .addresses = heading };
	while (span_next_word(&rest, &word)) {
		if (!name && span_equal_nocase(word, SPAN("I,"))) {
			name = span_end(word);
		} else if (name && !record->name.p && span_equal_nocase(word, SPAN("hereby"))) {
			record->name = span_trim(span_between(name, word.p));
			span_eat_end(&record->name, SPAN(","));
			if (span_starts_nocase(span_trim_start(rest), SPAN("sign")))
				return true;
		}
	}
	/* An older form has no "I", and says that the commits were made under the certificate. */
	return span_find(heading, SPAN("Certificate of Origin")) != NULL;
}

static bool is_address_byte(char c)
{
	return !ascii_is_space(c) && !span_find_byte(SPAN("<>()[],;:'\""), c);
}

bool record_lists_address(struct span addresses, struct span email)
{
	while (addresses.n) {
		struct span word = span_while(addresses, is_address_byte);

		addresses = span_skip(addresses, word.n + 1);
		span_eat_end(&word, SPAN("."));
		if (span_find_byte(word, '@') && span_equal_nocase(word, email))
			return true;
	}
	return false;
}
