/* The policies that are built into the program. */
#include "commitgate/base/embedded.h"
#include "loader.h"

static struct span builtin_name(const struct embedded *file)
{
	struct span name = span_of(file->path);

	return span_eat(&name, SPAN("policies/")) && span_eat_end(&name, SPAN(".yaml")) ? name
											: NO_SPAN;
}

struct span builtin_text(const char *name)
{
	for (const struct embedded *file = embedded_files; file->path; file++)
		if (builtin_name(file).n && span_equal_nocase(builtin_name(file), span_of(name)))
			return file->content;
	return NO_SPAN;
}

bool policy_is_builtin(const char *name)
{
	return builtin_text(name).p != NULL;
}

const char *const *policy_builtin_names(struct arena *arena)
{
	size_t count = 0, used = 0;
	const char **names;

	while (embedded_files[count].path)
		count++;
	names = ARENA_ARRAY(arena, const char *, count + 1);
	for (size_t i = 0; i < count; i++)
		if (builtin_name(&embedded_files[i]).n)
			names[used++] = arena_copy(arena, builtin_name(&embedded_files[i])).p;
	return names;
}
