#include "commitgate/base/span.h"

bool span_last_line(struct span *rest, struct span *line)
{
	struct span text = *rest;
	const char *newline;

	if (!text.n)
		return false;
	span_eat_end(&text, SPAN("\n"));
	newline = span_find_last_byte(text, '\n');
	*line = span_between(newline ? newline + 1 : text.p, span_end(text));
	*rest = span_between(rest->p, line->p);
	return true;
}

bool span_next_word(struct span *rest, struct span *word)
{
	size_t n = 0;

	*rest = span_trim_start(*rest);
	while (n < rest->n && !ascii_is_space(rest->p[n]))
		n++;
	*word = span_take(*rest, n);
	*rest = span_skip(*rest, n);
	return n > 0;
}

struct span span_without_bom(struct span s)
{
	span_eat(&s, SPAN("\xef\xbb\xbf"));
	return s;
}

const char *span_find(struct span s, struct span needle)
{
#ifdef _WIN32
	for (; s.n; s = span_skip(s, 1))
		if (span_starts(s, needle))
			return s.p;
	return NULL;
#else
	return s.n ? memmem(s.p, s.n, needle.p, needle.n) : NULL;
#endif
}

const char *span_find_last_byte(struct span s, char c)
{
#ifdef __linux__
	return s.n ? memrchr(s.p, c, s.n) : NULL;
#else
	while (s.n && s.p[s.n - 1] != c)
		s.n--;
	return s.n ? s.p + s.n - 1 : NULL;
#endif
}

size_t span_count(struct span s, char c)
{
	enum {
		BLOCK = 32
	};
	size_t count = 0, i = 0;

	/* The compiler makes vector code of a loop of fixed length. */
	for (; i + BLOCK <= s.n; i += BLOCK) {
		unsigned char found = 0;

		for (size_t k = 0; k < BLOCK; k++)
			found = (unsigned char)(found + (s.p[i + k] == c));
		count += found;
	}
	for (; i < s.n; i++)
		count += s.p[i] == c;
	return count;
}

struct span span_line_at(struct span text, const char *at)
{
	const char *before = span_find_last_byte(span_between(text.p, at), '\n');
	const char *after = span_find_byte(span_between(at, span_end(text)), '\n');

	return span_between(before ? before + 1 : text.p, after ? after : span_end(text));
}

int span_compare(struct span a, struct span b)
{
	size_t shared = a.n < b.n ? a.n : b.n;
	int order = shared ? memcmp(a.p, b.p, shared) : 0;

	if (order || a.n == b.n)
		return order;
	return a.n < b.n ? -1 : 1;
}

bool span_to_number(struct span s, uint64_t *number)
{
	uint64_t value = 0;

	if (!s.n || s.n > 18)
		return false;
	for (size_t i = 0; i < s.n; i++) {
		if (!ascii_is_digit(s.p[i]))
			return false;
		value = value * 10 + (uint64_t)(s.p[i] - '0');
	}
	*number = value;
	return true;
}

int span_index(struct span s, const char *const *names)
{
	for (int i = 0; names[i]; i++)
		if ((!s.n || ascii_lower(s.p[0]) == ascii_lower(names[i][0])) &&
		    span_equal_nocase(s, span_of(names[i])))
			return i;
	return -1;
}
