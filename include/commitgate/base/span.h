/* Borrowed text: a pointer and a length, with no promise of a final NUL or of valid UTF-8. */
#ifndef COMMITGATE_BASE_SPAN_H
#define COMMITGATE_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct span {
	const char *p; /* NULL means "absent", which is not the same as empty. */
	size_t n;
};

#define SPAN(literal) ((struct span){ "" literal, sizeof(literal) - 1 })
#define NO_SPAN ((struct span){ NULL, 0 })
/* The two arguments of printf's "%.*s". */
#define SPAN_ARG(s) (int)(s).n, ((s).p ? (s).p : "")

static inline struct span span_of(const char *text)
{
	return (struct span){ text, text ? strlen(text) : 0 };
}

static inline struct span span_between(const char *from, const char *to)
{
	return (struct span){ from, (size_t)(to - from) };
}

static inline const char *span_end(struct span s)
{
	return s.n ? s.p + s.n : s.p;
}

/* All but the first `n` bytes. */
static inline struct span span_skip(struct span s, size_t n)
{
	return n < s.n ? (struct span){ s.p + n, s.n - n } : (struct span){ span_end(s), 0 };
}

/* At most the first `n` bytes. */
static inline struct span span_take(struct span s, size_t n)
{
	return (struct span){ s.p, n < s.n ? n : s.n };
}

/* These ignore the locale, unlike <ctype.h>. */
static inline bool ascii_is_space(char c)
{
	return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline bool ascii_is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline char ascii_lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool ascii_is_alpha(char c)
{
	return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool ascii_is_alnum(char c)
{
	return ascii_is_alpha(c) || ascii_is_digit(c);
}

static inline bool ascii_is_hex(char c)
{
	return ascii_is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'f');
}

static inline bool span_starts(struct span s, struct span prefix)
{
	return s.n >= prefix.n && (!prefix.n || !memcmp(s.p, prefix.p, prefix.n));
}

static inline bool span_equal(struct span a, struct span b)
{
	return a.n == b.n && span_starts(a, b);
}

static inline bool span_ends(struct span s, struct span suffix)
{
	return s.n >= suffix.n && span_starts(span_skip(s, s.n - suffix.n), suffix);
}

/* The "nocase" functions fold ASCII only; utf8_fold() handles the rest. */
static inline bool span_starts_nocase(struct span s, struct span prefix)
{
	if (s.n < prefix.n)
		return false;
	for (size_t i = 0; i < prefix.n; i++)
		if (s.p[i] != prefix.p[i] && ascii_lower(s.p[i]) != ascii_lower(prefix.p[i]))
			return false;
	return true;
}

static inline bool span_equal_nocase(struct span a, struct span b)
{
	return a.n == b.n && span_starts_nocase(a, b);
}

/* Removes `prefix` from `*s` if it is there. */
static inline bool span_eat(struct span *s, struct span prefix)
{
	if (!span_starts(*s, prefix))
		return false;
	*s = span_skip(*s, prefix.n);
	return true;
}

/* Removes `suffix` from `*s` if it is there. */
static inline bool span_eat_end(struct span *s, struct span suffix)
{
	if (!span_ends(*s, suffix))
		return false;
	s->n -= suffix.n;
	return true;
}

static inline bool span_eat_nocase(struct span *s, struct span prefix)
{
	if (!span_starts_nocase(*s, prefix))
		return false;
	*s = span_skip(*s, prefix.n);
	return true;
}

static inline const char *span_find_byte(struct span s, char c)
{
	return s.n ? memchr(s.p, c, s.n) : NULL;
}

/* Moves the text before the next `separator` into `*field`. False once `*rest` is empty. */
static inline bool span_next(struct span *rest, char separator, struct span *field)
{
	const char *end = span_find_byte(*rest, separator);

	if (!rest->n)
		return false;
	*field = end ? span_between(rest->p, end) : *rest;
	*rest = span_skip(*rest, field->n + 1);
	return true;
}

static inline bool span_next_line(struct span *rest, struct span *line)
{
	return span_next(rest, '\n', line);
}

/* Like span_next_line(), from the end. */
bool span_last_line(struct span *rest, struct span *line);
/* Moves the next run of non-space bytes into `*word`. */
bool span_next_word(struct span *rest, struct span *word);

/* The longest prefix whose bytes all pass `test`. */
static inline struct span span_while(struct span s, bool (*test)(char c))
{
	size_t n = 0;

	while (n < s.n && test(s.p[n]))
		n++;
	return span_take(s, n);
}

static inline struct span span_trim_start(struct span s)
{
	return span_skip(s, span_while(s, ascii_is_space).n);
}

static inline struct span span_trim_end(struct span s)
{
	while (s.n && ascii_is_space(s.p[s.n - 1]))
		s.n--;
	return s;
}

static inline struct span span_trim(struct span s)
{
	return span_trim_end(span_trim_start(s));
}

#define BLANKS SPAN(" \t")
#define DIGITS SPAN("0123456789")

/* Without any final bytes that are among `bytes`. */
static inline struct span span_trim_end_of(struct span s, struct span bytes)
{
	while (s.n && span_find_byte(bytes, s.p[s.n - 1]))
		s.n--;
	return s;
}

struct span span_without_bom(struct span s);

const char *span_find(struct span s, struct span needle);
const char *span_find_last_byte(struct span s, char c);
size_t span_count(struct span s, char c);
/* The line of `text` that holds `at`, without its newline. */
struct span span_line_at(struct span text, const char *at);
int span_compare(struct span a, struct span b);
/* False unless `s` is all digits and fits. */
bool span_to_number(struct span s, uint64_t *number);
/* The index of `s` in a NULL-terminated list, ignoring ASCII case, or -1. */
int span_index(struct span s, const char *const *names);

#endif
