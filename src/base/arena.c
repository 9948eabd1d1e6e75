#include "commitgate/base/arena.h"

#include <stdio.h>

/* Under AddressSanitizer every allocation gets its own block, so that overruns are caught. */
#ifdef ARENA_EXACT
enum {
	BLOCK_SIZE = 0,
	ALIGNMENT = 1
};
#else
enum {
	BLOCK_SIZE = 32 * 1024,
	ALIGNMENT = 8
};
#endif

struct arena_block {
	struct arena_block *older;
	size_t size;
	char bytes[];
};

struct arena_cleanup {
	struct arena_cleanup *older;
	void (*run)(void *object);
	void *object;
};

static char *take(struct arena *arena, size_t size)
{
	char *start;

	size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
	if (size > arena->left || !arena->blocks) {
		size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
		struct arena_block *block = memory_check(malloc(sizeof(*block) + room));

		block->older = arena->blocks;
		block->size = room;
		arena->blocks = block;
		arena->next = block->bytes;
		arena->left = room;
	}
	start = arena->next;
	arena->next += size;
	arena->left -= size;
	return start;
}

void *arena_alloc(struct arena *arena, size_t size)
{
	return memset(take(arena, size), 0, size);
}

struct span arena_copy(struct arena *arena, struct span text)
{
	char *copy = take(arena, text.n + 1);

	if (text.n)
		memcpy(copy, text.p, text.n);
	copy[text.n] = '\0';
	return (struct span){ copy, text.n };
}

const char *arena_vformat(struct arena *arena, const char *format, va_list args)
{
	char small[256], *large;
	va_list again;
	int length;

	va_copy(again, args);
	length = vsnprintf(small, sizeof(small), format, again);
	va_end(again);
	if (length < 0)
		memory_exhausted();
	if ((size_t)length < sizeof(small))
		return arena_copy(arena, (struct span){ small, (size_t)length }).p;
	large = take(arena, (size_t)length + 1);
	vsnprintf(large, (size_t)length + 1, format, args);
	return large;
}

const char *arena_format(struct arena *arena, const char *format, ...)
{
	const char *text;
	va_list args;

	va_start(args, format);
	text = arena_vformat(arena, format, args);
	va_end(args);
	return text;
}

void arena_defer(struct arena *arena, void (*cleanup)(void *object), void *object)
{
	struct arena_cleanup *entry = ARENA_NEW(arena, struct arena_cleanup);

	*entry = (struct arena_cleanup){ .older = arena->cleanups,
					 .run = cleanup,
					 .object = object };
	arena->cleanups = entry;
}

static void release_adopted(void *arena)
{
	arena_release(arena);
}

void arena_adopt(struct arena *arena, struct arena *from)
{
	struct arena *adopted = ARENA_NEW(arena, struct arena);

	*adopted = *from;
	*from = (struct arena){ 0 };
	arena_defer(arena, release_adopted, adopted);
}

void arena_reset(struct arena *arena)
{
	struct arena_block *kept = arena->blocks;

	for (; arena->cleanups; arena->cleanups = arena->cleanups->older)
		arena->cleanups->run(arena->cleanups->object);
	if (!kept)
		return;
	while (kept->older) {
		struct arena_block *older = kept->older;

		free(kept);
		kept = older;
	}
	*arena = (struct arena){ .blocks = kept, .next = kept->bytes, .left = BLOCK_SIZE };
}

void arena_release(struct arena *arena)
{
	arena_reset(arena);
	free(arena->blocks);
	*arena = (struct arena){ 0 };
}
