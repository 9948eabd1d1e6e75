#include "commitgate/base/buf.h"

#include <stdio.h>

void buf_repeat(struct buf *buf, char c, size_t count)
{
	memset(buf_reserve(buf, count), c, count);
	buf->n += count;
}

void buf_number(struct buf *buf, uint64_t number)
{
	char digits[20], *first = digits + sizeof(digits);

	do {
		*--first = (char)('0' + number % 10);
		number /= 10;
	} while (number);
	buf_add(buf, span_between(first, digits + sizeof(digits)));
}

void buf_join(struct buf *buf, const char *separator, struct span item)
{
	if (buf->n)
		buf_puts(buf, separator);
	buf_add(buf, item);
}

void buf_format(struct buf *buf, const char *format, ...)
{
	for (size_t room = 128;;) {
		va_list args;
		int length;

		va_start(args, format);
		length = vsnprintf(buf_reserve(buf, room), room + 1, format, args);
		va_end(args);
		if (length < 0)
			memory_exhausted();
		if ((size_t)length <= room) {
			buf->n += (size_t)length;
			return;
		}
		room = (size_t)length;
	}
}

struct span buf_finish(struct buf *buf, struct arena *arena)
{
	struct span text = arena_copy(arena, buf_span(buf));

	buf_release(buf);
	return text;
}

void buf_release(struct buf *buf)
{
	free(buf->p);
	*buf = (struct buf){ 0 };
}
