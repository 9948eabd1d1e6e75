#include "commitgate/base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

/* The program's one mutable global: allocation has no caller to hand a failure to. */
static const char *last_words;

void memory_set_last_words(const char *text)
{
	last_words = text;
}

void memory_exhausted(void)
{
	flockfile(stderr); /* Never unlocked, so that only one thread speaks. */
	fputs("commitgate: error: out of memory\n", stderr);
	if (last_words) {
		fputs(last_words, stdout);
		fflush(stdout);
	}
	_exit(2);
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
	return memory_check(reallocarray(array, count, size));
}
