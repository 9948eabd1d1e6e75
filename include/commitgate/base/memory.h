/* Allocation that never returns NULL: running out of memory ends the program with status 2. */
#ifndef COMMITGATE_BASE_MEMORY_H
#define COMMITGATE_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(fmt, args) __attribute__((format(printf, fmt, args)))

_Noreturn void memory_exhausted(void);
/* Static text for memory_exhausted() to write to stdout, or NULL. Set it before threads start. */
void memory_set_last_words(const char *text);

/* Returns `pointer`, the result of some library's allocation, unless it is NULL. */
__attribute__((returns_nonnull)) void *memory_check(void *pointer);
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
/* Grows an array of `*capacity` items until it holds `wanted`. */
__attribute__((returns_nonnull)) void *memory_grow(void *array, size_t *capacity, size_t wanted,
						   size_t size);

/* Like qsort(), but equal items keep their order, so the result is the same on every system. */
void memory_sort(void *items, size_t count, size_t size,
		 int (*compare)(const void *a, const void *b));

/* A growable array. Zero is empty. */
#define VEC(type)                                                                                  \
	struct {                                                                                   \
		type *at;                                                                          \
		size_t n, capacity;                                                                \
	}
#define VEC_PUSH(vec, ...)                                                                         \
	do {                                                                                       \
		if ((vec).n == (vec).capacity)                                                     \
			(vec).at = memory_grow((vec).at, &(vec).capacity, (vec).n + 1,             \
					       sizeof(*(vec).at));                                 \
		(vec).at[(vec).n] = (__VA_ARGS__);                                                 \
		(vec).n++;                                                                         \
	} while (0)
/* Points `item` at each element of anything that has `at` and `n`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name that this declares. */
#define VEC_EACH(item, vec)                                                                        \
	for (__typeof__(*(vec).at) *item = (vec).at; item && item < (vec).at + (vec).n; item++)
/* NOLINTEND(bugprone-macro-parentheses) */
#define VEC_SORT(vec, compare) memory_sort((vec).at, (vec).n, sizeof(*(vec).at), compare)
#define VEC_RELEASE(vec) (free((vec).at), (vec).at = NULL, (vec).n = (vec).capacity = 0)

#endif
