#include "commitgate/base/file.h"
#include "file_errors.h"

static int make_with_parents(struct arena *arena, const char *path, struct error *err)
{
	if (strlen(path) <= path_root(path).n || os_kind_followed(path) == FILE_DIRECTORY)
		return 0;
	if (make_with_parents(arena, path_directory(arena, path), err) < 0)
		return -1;
	/* Another process may have made it meanwhile. */
	if (os_make_directory(path) == 0 ||
	    (errno == EEXIST && os_kind_followed(path) == FILE_DIRECTORY))
		return 0;
	return error_set(err, "write-failed", "cannot create %s: %s", path, strerror(errno));
}

int directory_make(const char *path, struct error *err)
{
	struct arena arena = { 0 };
	int status = make_with_parents(&arena, path, err);

	arena_release(&arena);
	return status;
}

struct listing {
	struct arena *arena;
	VEC(const char *) names;
};

static void add_name(const char *name, void *context)
{
	struct listing *listing = context;

	VEC_PUSH(listing->names, arena_copy(listing->arena, span_of(name)).p);
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int directory_list(struct arena *arena, const char *path, struct directory_names *names,
		   struct error *err)
{
	struct listing listing = { .arena = arena };
	int found = 1;

	if (os_list(path, add_name, &listing) < 0)
		found = errno == ENOENT || errno == ENOTDIR ? 0 : read_failed(path, err);
	VEC_SORT(listing.names, compare_names);
	arena_defer(arena, free, listing.names.at);
	*names = (struct directory_names){ listing.names.at, listing.names.n };
	return found;
}

static void remove_tree(void *path)
{
	struct directory_names names = { 0 };
	struct arena arena = { 0 };
	struct error ignored; /* What cannot be removed stays in the temporary directory. */

	if (os_kind(path) == FILE_DIRECTORY)
		directory_list(&arena, path, &names, &ignored);
	VEC_EACH(name, names)
		remove_tree((char *)path_join(&arena, path, *name));
	os_remove(path);
	arena_release(&arena);
}

const char *directory_temporary(struct arena *arena, struct error *err)
{
	const char *path = os_make_temporary_directory(arena);

	if (!path) {
		write_failed("a temporary directory", err);
		error_fill_hint(err, "Set %s to a directory that you can write to.",
				OS_IS_WINDOWS ? "TMP" : "TMPDIR");
		return NULL;
	}
	arena_defer(arena, remove_tree, (char *)path);
	return path;
}

const char *file_temporary(struct arena *arena, const char *name, struct span content,
			   unsigned flags, struct error *err)
{
	const char *directory = directory_temporary(arena, err);
	const char *path = directory ? path_join(arena, directory, path_name(name)) : NULL;

	return path && file_write(path, content, flags, err) == 0 ? path : NULL;
}
