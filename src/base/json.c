#include "commitgate/base/json.h"

static void *allocate(size_t size)
{
	return memory_check(malloc(size));
}

void json_setup(void)
{
	json_set_alloc_funcs(allocate, free);
}

json_t *json_at(json_t *root, const char *path)
{
	struct span rest = span_of(path), key;

	while (root && span_next(&rest, '.', &key))
		root = json_object_getn(root, key.p, key.n);
	return root;
}

struct span json_finish(json_t *value, struct arena *arena)
{
	char *text = memory_check(json_dumps(value, JSON_INDENT(2)));
	const char *copy = arena_format(arena, "%s\n", text);

	free(text);
	json_decref(value);
	return span_of(copy);
}
