#include "commitgate/base/path.h"

#include "commitgate/base/os.h"

static bool is_slash(char c)
{
	return c == '/' || (OS_IS_WINDOWS && c == '\\');
}

static bool is_not_slash(char c)
{
	return !is_slash(c);
}

struct span path_root(const char *path)
{
	if (OS_IS_WINDOWS && ascii_is_alpha(path[0]) && path[1] == ':' && is_slash(path[2]))
		return (struct span){ path, 3 };
	if (OS_IS_WINDOWS && is_slash(path[0]) && is_slash(path[1]))
		return (struct span){ path, 2 };
	return (struct span){ path, is_slash(path[0]) ? 1 : 0 };
}

bool path_is_absolute(const char *path)
{
	return path_root(path).n > 0;
}

const char *path_join(struct arena *arena, const char *directory, const char *path)
{
	const char *joined = path;
	struct buf out = { 0 };
	struct span root, rest;
	size_t depth = 0;

	if (directory[0] && !path_is_absolute(path))
		joined = arena_format(arena, "%s%s%s", directory,
				      path_name(directory)[0] ? "/" : "", path);
	root = path_root(joined);
	for (size_t i = 0; i < root.n; i++)
		buf_putc(&out, (char)(is_slash(root.p[i]) ? '/' : root.p[i]));
	for (rest = span_of(joined + root.n); rest.n;) {
		struct span part = span_while(rest, is_not_slash);
		bool up = span_equal(part, SPAN(".."));

		rest = span_skip(rest, part.n + 1);
		if (up && depth) {
			const char *slash =
				span_find_last_byte(span_skip(buf_span(&out), root.n), '/');

			out.n = slash ? (size_t)(slash - out.p) : root.n;
			depth--;
		} else if (part.n && !span_equal(part, SPAN("."))) {
			if (out.n > root.n)
				buf_putc(&out, '/');
			buf_add(&out, part);
			if (!up)
				depth++;
		}
	}
	return buf_finish(&out, arena).p;
}

const char *path_name(const char *path)
{
	const char *name = path + strlen(path);

	while (name > path && !is_slash(name[-1]))
		name--;
	return name;
}

const char *path_directory(struct arena *arena, const char *path)
{
	struct span directory = span_between(path, path_name(path));

	if (directory.n > path_root(path).n)
		directory.n--;
	return arena_copy(arena, directory).p;
}

const char *path_below(const char *directory, const char *path)
{
	bool (*eat)(struct span *, struct span) = OS_IS_WINDOWS ? span_eat_nocase : span_eat;
	struct span rest = span_of(path);

	if (!eat(&rest, span_of(directory)))
		return NULL;
	if (!rest.n || !path_name(directory)[0])
		return rest.p;
	return is_slash(rest.p[0]) ? rest.p + 1 : NULL;
}
