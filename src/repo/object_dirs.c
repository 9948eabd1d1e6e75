/* Where a repository's objects are. */
#include "commitgate/base/file.h"
#include "private.h"

enum {
	MOST_OBJECT_DIRS = 64
};

static void add_directory(struct repo *repo, const char *path)
{
	const char *real = path ? path_real(&repo->arena, path) : NULL;

	VEC_EACH(known, repo->object_dirs)
		if (real && !strcmp(*known, real))
			return;
	if (real && repo->object_dirs.n < MOST_OBJECT_DIRS)
		VEC_PUSH(repo->object_dirs, real);
}

static bool is_octal(char c)
{
	return c >= '0' && c <= '7';
}

/* Takes the character that the escape after a backslash stands for. */
static char take_escape(struct span *rest)
{
	static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
	const char *at = rest->p, *letter = span_find_byte(span_of(letters), *at);

	if (span_while(*rest, is_octal).n >= 3) {
		*rest = span_skip(*rest, 3);
		return (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0'));
	}
	*rest = span_skip(*rest, 1);
	if (letter)
		return meanings[letter - letters];
	return *at;
}

/* The next path of a list. Git quotes one that holds the separator, as C would. */
static const char *take_path(struct arena *arena, struct span *list, char separator)
{
	struct buf path = { 0 };
	struct span entry = NO_SPAN;

	if (span_eat(list, SPAN("\""))) {
		while (list->n && !span_eat(list, SPAN("\""))) {
			char c = list->p[0];

			*list = span_skip(*list, 1);
			if (c == '\\' && list->n)
				c = take_escape(list);
			buf_putc(&path, c);
		}
	}
	span_next(list, separator, &entry);
	buf_add(&path, entry);
	return buf_finish(&path, arena).p;
}

/* libgit2 before 1.9 loses a relative alternate inside another alternate. */
static int add_alternates(struct repo *repo, const char *directory, struct error *err)
{
	struct arena *arena = &repo->arena;
	struct span list = NO_SPAN;

	if (file_read(arena, path_join(arena, directory, "info/alternates"), MEBIBYTE, &list, err) <
	    0)
		return -1;
	while (list.n) {
		const char *path = take_path(arena, &list, '\n');

		if (path[0] && path[0] != '#')
			add_directory(repo, path_join(arena, directory, path));
	}
	return 0;
}

static int add_packs(struct repo *repo, const char *directory, struct error *err)
{
	const char *packs = path_join(&repo->arena, directory, "pack");
	struct directory_names names = { 0 };

	if (directory_list(&repo->arena, packs, &names, err) < 0)
		return -1;
	VEC_EACH(name, names)
		if (span_ends(span_of(*name), SPAN(".idx")))
			VEC_PUSH(repo->pack_indexes, path_join(&repo->arena, packs, *name));
	return 0;
}

int repo_find_objects(struct repo *repo, struct error *err)
{
	struct span list = span_of(repo_variable(repo, "GIT_ALTERNATE_OBJECT_DIRECTORIES"));
	const char *own = repo_variable(repo, "GIT_OBJECT_DIRECTORY");

	/* In pre-receive the pushed objects are in a quarantine, which these variables name. */
	add_directory(repo, own ? own : path_join(&repo->arena, repo->common_dir, "objects"));
	while (list.n)
		add_directory(repo, take_path(&repo->arena, &list, OS_LIST_SEPARATOR));
	for (size_t i = 0; i < repo->object_dirs.n; i++)
		if (add_alternates(repo, repo->object_dirs.at[i], err) < 0 ||
		    add_packs(repo, repo->object_dirs.at[i], err) < 0)
			return -1;
	return 0;
}
