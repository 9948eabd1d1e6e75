/* Each line is on the heap, since an arena for each repository would be mostly empty. */
#include "compare.h"

enum {
	MOST_DIFFERENCES = 100
};

PRINTF_LIKE(2, 0)
static void add_line(struct lines *lines, const char *format, va_list arguments)
{
	struct arena scratch = { 0 };
	const char *text = arena_vformat(&scratch, format, arguments);
	size_t size = strlen(text) + 1;

	VEC_PUSH(*lines, memcpy(memory_zeroed(size, 1), text, size));
	arena_release(&scratch);
}

void lines_add(struct lines *lines, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_line(lines, format, arguments);
	va_end(arguments);
}

void verification_differs(struct verification *result, const char *format, ...)
{
	va_list arguments;

	if (result->difference_count++ >= MOST_DIFFERENCES)
		return;
	va_start(arguments, format);
	add_line(&result->differences, format, arguments);
	va_end(arguments);
}

void verification_adopt(struct verification *result, struct verification *part, const char *path)
{
	VEC_EACH(line, part->claims)
		lines_add(&result->claims, "%s", *line);
	VEC_EACH(line, part->differences)
		verification_differs(result, "%s: %s", path, *line);
	result->difference_count += part->difference_count - part->differences.n;
	VEC_EACH(line, part->caveats)
		lines_add(&result->caveats, "%s: %s", path, *line);
	verification_release(part);
}

static void release_lines(struct lines *lines)
{
	VEC_EACH(line, *lines)
		free(*line);
	VEC_RELEASE(*lines);
}

void verification_release(struct verification *result)
{
	release_lines(&result->claims);
	release_lines(&result->differences);
	release_lines(&result->caveats);
}
