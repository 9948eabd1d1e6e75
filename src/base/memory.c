#include "commitgate/base/memory.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* A global, since allocation has no caller to hand a failure to. */
static const char *last_words;

void memory_set_last_words(const char *text)
{
	last_words = text;
}

void memory_exhausted(void)
{
	static pthread_mutex_t speaker = PTHREAD_MUTEX_INITIALIZER;

	pthread_mutex_lock(&speaker); /* Never unlocked, so that only one thread speaks. */
	fputs("commitgate: error: out of memory\n", stderr);
	if (last_words) {
		fputs(last_words, stdout);
		fflush(stdout);
	}
	_Exit(2);
}

void *memory_check(void *pointer)
{
	if (!pointer)
		memory_exhausted();
	return pointer;
}

void *memory_zeroed(size_t count, size_t size)
{
	return memory_check(calloc(count ? count : 1, size ? size : 1));
}

void *memory_grow(void *array, size_t *capacity, size_t wanted, size_t size)
{
	size_t count = *capacity * 2 > wanted ? *capacity * 2 : wanted;

	if (count < 16)
		count = 16;
	*capacity = count;
	if (count > SIZE_MAX / size)
		memory_exhausted();
	return memory_check(realloc(array, count * size));
}

/* `spare` has room for half of the items. */
static void merge_sort(char *items, char *spare, size_t count, size_t size,
		       int (*compare)(const void *a, const void *b))
{
	size_t half = count / 2;
	char *left = spare, *right = items + half * size, *end = items + count * size;

	if (!half)
		return;
	merge_sort(items, spare, half, size, compare);
	merge_sort(right, spare, count - half, size, compare);
	if (compare(right - size, right) <= 0)
		return;
	memcpy(spare, items, half * size);
	for (; items < right && right < end; items += size) {
		char **smaller = compare(left, right) <= 0 ? &left : &right;

		memcpy(items, *smaller, size);
		*smaller += size;
	}
	memcpy(items, left, (size_t)(right - items));
}

void memory_sort(void *items, size_t count, size_t size,
		 int (*compare)(const void *a, const void *b))
{
	char *spare;

	if (count < 2)
		return;
	spare = memory_check(malloc(count / 2 * size));
	merge_sort(items, spare, count, size, compare);
	free(spare);
}
