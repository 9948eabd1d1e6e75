/* Finding sign-off lines, and mending a malformed one. */
#include "commitgate/rules/signers.h"

/* People write a key in a policy as they do in a message, with its colon. */
static struct span bare_key(const struct item *key)
{
	struct span text = span_trim(key->text);

	span_eat_end(&text, SPAN(":"));
	return text;
}

struct span signoff_key(const struct items *keys)
{
	return bare_key(&keys->at[0]);
}

/* The key that `text` ends in, if nothing but blanks stands before it on its line. */
static struct span key_ending(struct span text, const struct items *keys)
{
	VEC_EACH(item, *keys) {
		struct span key = bare_key(item), before;

		if (text.n < key.n || !span_equal_nocase(span_skip(text, text.n - key.n), key))
			continue;
		before = span_trim_end_of(span_take(text, text.n - key.n), BLANKS);
		if (!before.n || span_ends(before, SPAN("\n")))
			return span_skip(text, text.n - key.n);
	}
	return NO_SPAN;
}

bool signoff_next(struct span *text, const struct items *keys, struct trailer *line)
{
	const char *colon;

	/* Only a line's first colon can follow a key, and most lines have none. */
	while ((colon = span_find_byte(*text, ':'))) {
		struct span key =
			key_ending(span_trim_end_of(span_between(text->p, colon), BLANKS), keys);
		struct span value = NO_SPAN;

		*text = span_between(colon, span_end(*text));
		span_next_line(text, &value);
		if (!key.p)
			continue;
		*line = (struct trailer){ .key = key,
					  .value = span_trim(span_skip(value, 1)),
					  .text = span_trim_end(
						  span_between(key.p, span_end(value))) };
		return true;
	}
	return false;
}

bool signoff_takes_gits_key(const struct items *keys)
{
	return key_ending(SPAN("Signed-off-by"), keys).p != NULL;
}

static bool is_wrapping(char c)
{
	return span_find_byte(SPAN("<>()[]\"'.,; \t"), c) != NULL;
}

static struct span unwrap(struct span text)
{
	text = span_skip(text, span_while(text, is_wrapping).n);
	while (text.n && is_wrapping(text.p[text.n - 1]))
		text.n--;
	return text;
}

/* Splits a value into what was meant for a name and for an address. Either may be empty. */
static struct identity split(struct span value)
{
	const char *mark = span_find_byte(value, '<');

	if (!mark && (mark = span_find_byte(value, '@')))
		while (mark > value.p && !ascii_is_space(mark[-1]))
			mark--;
	if (!mark)
		mark = span_end(value);
	return (struct identity){ span_trim(span_between(value.p, mark)),
				  unwrap(span_between(mark, span_end(value))) };
}

static bool is_address_byte(char c)
{
	return !ascii_is_space(c) && c != '<' && c != '>' && c != ',';
}

struct span signoff_mend(struct arena *arena, struct span value, struct identity author)
{
	struct identity written = split(value), mended, unused;
	bool has_address = span_find_byte(written.email, '@');
	const char *text;

	if (span_while(written.email, is_address_byte).n < written.email.n)
		return NO_SPAN;
	mended = (struct identity){ written.name.n ? written.name : author.name,
				    has_address ? written.email : author.email };
	if (!identity_same_name(arena, mended, author) ||
	    (!written.name.n && !span_equal_nocase(written.email, author.email)))
		return NO_SPAN;
	text = identity_format(arena, mended);
	return identity_parse_trailer(span_of(text), &unused) ? NO_SPAN : span_of(text);
}
