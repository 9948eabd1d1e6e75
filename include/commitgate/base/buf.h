/* Growable text. Zero is empty. */
#ifndef COMMITGATE_BASE_BUF_H
#define COMMITGATE_BASE_BUF_H

#include "commitgate/base/arena.h"

struct buf {
	char *p;
	size_t n, capacity;
};

/* Makes room for `extra` more bytes and returns where they go. The caller advances `n`. */
static inline char *buf_reserve(struct buf *buf, size_t extra)
{
	if (buf->n + extra >= buf->capacity)
		buf->p = memory_grow(buf->p, &buf->capacity, buf->n + extra + 1, 1);
	return buf->p + buf->n;
}

static inline void buf_add(struct buf *buf, struct span text)
{
	if (text.n)
		memcpy(buf_reserve(buf, text.n), text.p, text.n);
	buf->n += text.n;
}

static inline void buf_puts(struct buf *buf, const char *text)
{
	buf_add(buf, span_of(text));
}

static inline void buf_putc(struct buf *buf, char c)
{
	*buf_reserve(buf, 1) = c;
	buf->n++;
}

static inline struct span buf_span(const struct buf *buf)
{
	return (struct span){ buf->p ? buf->p : "", buf->n };
}

void buf_repeat(struct buf *buf, char c, size_t count);
void buf_number(struct buf *buf, uint64_t number);
/* Adds `item` to a list of them, after `separator` unless it is the first. */
void buf_join(struct buf *buf, const char *separator, struct span item);
PRINTF_LIKE(2, 3) void buf_format(struct buf *buf, const char *format, ...);

/* Moves the text into `arena`, NUL-terminated, and leaves `buf` empty. */
struct span buf_finish(struct buf *buf, struct arena *arena);
void buf_release(struct buf *buf);

/* The ending of an English noun that counts `count` things. */
static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

#endif
