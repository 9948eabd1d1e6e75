/*
 * Linked ahead of musl, in the Linux releases only. Its own versions of these go a byte or a word
 * at a time, which makes an audit a tenth slower than on glibc.
 */
#include <stdint.h>
#include <string.h>

int memcmp(const void *left, const void *right, size_t size)
{
	const unsigned char *a = left, *b = right;

	for (uint64_t x, y; size >= sizeof(x); a += sizeof(x), b += sizeof(x), size -= sizeof(x)) {
		__builtin_memcpy(&x, a, sizeof(x));
		__builtin_memcpy(&y, b, sizeof(y));
		/* Both processors put a word's first byte lowest. */
		if (x != y)
			return __builtin_bswap64(x) < __builtin_bswap64(y) ? -1 : 1;
	}
	for (; size; a++, b++, size--)
		if (*a != *b)
			return *a - *b;
	return 0;
}

#ifdef __SSE2__
#include <emmintrin.h>

/* An aligned block never crosses a page, so the bytes around the text are safe to read. */
void *memchr(const void *text, int c, size_t size)
{
	const __m128i wanted = _mm_set1_epi8((char)c);
	const char *start = text;

	for (size_t done = 0, before = (uintptr_t)text % sizeof(wanted); done < size; before = 0) {
		__m128i block = _mm_load_si128((const __m128i *)(start + done - before));
		unsigned found =
			(unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(block, wanted)) >> before;

		if (found) {
			done += (size_t)__builtin_ctz(found);
			return done < size ? (char *)start + done : NULL;
		}
		done += sizeof(wanted) - before;
	}
	return NULL;
}
#endif
