/*
 * libgit2's allocator. It ends the program when memory runs out, since libgit2 does not survive
 * every failed allocation. And it can refuse large blocks, which stops libgit2 from inflating a
 * huge object at no cost to small ones; asking for each size first slows a walk by a tenth.
 */
#include "allocator.h"

#include <git2.h>
#include <git2/sys/alloc.h>

#include "commitgate/base/memory.h"
#include "commitgate/base/span.h"

/* libgit2 passes no context to its allocator, so this cannot be a parameter. */
static _Thread_local size_t ceiling = SIZE_MAX;

void allocator_set_ceiling(size_t bytes)
{
	ceiling = bytes;
}

static void *resize(void *block, size_t size, const char *file, int line)
{
	(void)file, (void)line;
	return size > ceiling ? NULL : memory_check(realloc(block, size ? size : 1));
}

static void *allocate(size_t size, const char *file, int line)
{
	(void)file, (void)line;
	return size > ceiling ? NULL : memory_check(malloc(size ? size : 1));
}

/* From 1.7, libgit2 builds the rest on those two. */
#if LIBGIT2_VER_MAJOR == 1 && LIBGIT2_VER_MINOR < 7
#define WANTS_EVERY_FUNCTION

static void *resize_array(void *block, size_t count, size_t size, const char *file, int line)
{
	return __builtin_mul_overflow(count, size, &size) ? NULL : resize(block, size, file, line);
}

static void *allocate_array(size_t count, size_t size, const char *file, int line)
{
	return resize_array(NULL, count, size, file, line);
}

static void *allocate_zeroed(size_t count, size_t size, const char *file, int line)
{
	void *block =
		__builtin_mul_overflow(count, size, &size) ? NULL : allocate(size, file, line);

	return block ? memset(block, 0, size) : NULL;
}

static char *copy_bytes(const char *text, size_t size, const char *file, int line)
{
	char *copy = allocate_zeroed(size + 1, 1, file, line);

	return copy ? memcpy(copy, text, size) : NULL;
}

static char *copy_at_most(const char *text, size_t size, const char *file, int line)
{
	const char *end = memchr(text, 0, size);

	return copy_bytes(text, end ? (size_t)(end - text) : size, file, line);
}

static char *copy_string(const char *text, const char *file, int line)
{
	return copy_bytes(text, strlen(text), file, line);
}
#endif

void allocator_install(void)
{
	git_allocator allocator = {
		.gmalloc = allocate,
		.grealloc = resize,
		.gfree = free,
#ifdef WANTS_EVERY_FUNCTION
		.gcalloc = allocate_zeroed,
		.gmallocarray = allocate_array,
		.greallocarray = resize_array,
		.gstrdup = copy_string,
		.gstrndup = copy_at_most,
		.gsubstrdup = copy_bytes,
#endif
	};

	git_libgit2_opts(GIT_OPT_SET_ALLOCATOR, &allocator);
}
