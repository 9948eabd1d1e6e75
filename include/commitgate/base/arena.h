/* Many allocations that are released together. Zero is an empty arena. Not thread-safe. */
#ifndef COMMITGATE_BASE_ARENA_H
#define COMMITGATE_BASE_ARENA_H

#include <stdarg.h>

#include "commitgate/base/memory.h"
#include "commitgate/base/span.h"

struct arena {
	struct arena_block *blocks;
	struct arena_cleanup *cleanups;
	char *next;
	size_t left;
};

/* Zeroed memory, aligned for pointers and 64-bit integers. */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t size);
#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (count)))

/* Copies end in a NUL that the length does not count, so `.p` is a C string. */
struct span arena_copy(struct arena *arena, struct span text);
PRINTF_LIKE(2, 3) const char *arena_format(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) const char *arena_vformat(struct arena *arena, const char *format, va_list args);

/* Calls `cleanup(object)` when the arena is reset or released, latest first. */
void arena_defer(struct arena *arena, void (*cleanup)(void *object), void *object);
/* Hands everything in `from` to `arena`, leaving `from` empty. */
void arena_adopt(struct arena *arena, struct arena *from);

/* Forgets every allocation but keeps a block for reuse. */
void arena_reset(struct arena *arena);
void arena_release(struct arena *arena);

#endif
