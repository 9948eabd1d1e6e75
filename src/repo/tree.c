#include "tree_pass.h"

static int tree_of_commit(struct reader *reader, const struct oid *commit, struct oid *tree,
			  struct error *err)
{
	struct commit_header header;
	struct object object;

	if (reader_require_commit(reader, commit, &object, &header, err) < 0)
		return -1;
	*tree = oid_from_hex(header.tree);
	object_release(&object);
	return 0;
}

int tree_of_first_parent(struct reader *reader, const struct commit_header *header,
			 struct oid *tree, struct error *err)
{
	struct oid parent;

	if (!header->parent_count) {
		*tree = object_id_of(header->tree.n / 2, OBJECT_TREE, NO_SPAN);
		return 0;
	}
	parent = oid_from_hex(commit_header_parent(header, 0));
	return tree_of_commit(reader, &parent, tree, err);
}

struct listing {
	struct arena *arena;
	struct path_list *paths;
};

static void list_file(void *context, struct span path, const struct version *old,
		      const struct version *new)
{
	const struct listing *listing = context;

	if (old->mode != MODE_TREE && new->mode != MODE_TREE)
		VEC_PUSH(*listing->paths, arena_copy(listing->arena, path));
}

int tree_changed_paths(struct reader *reader, struct tree_cache *cache,
		       const struct commit_header *header, const struct oid *since,
		       struct arena *arena, struct path_list *paths, struct error *err)
{
	struct version old = { .mode = MODE_TREE },
		       new = version_of_tree(oid_from_hex(header->tree));
	struct tree_pass pass;
	int status;

	if (since)
		old.id = *since;
	else if (tree_of_first_parent(reader, header, &old.id, err) < 0)
		return -1;
	tree_pass_begin(&pass, reader, cache, new.id.size, err);
	status = tree_pass_compare(&pass, &old, &new, list_file, &(struct listing){ arena, paths });
	tree_pass_end(&pass);
	return status;
}

static enum tree_kind kind_of(enum mode mode)
{
	switch (mode) {
	case MODE_ABSENT:
		return TREE_NOTHING;
	case MODE_TREE:
		return TREE_DIRECTORY;
	case MODE_LINK:
		return TREE_LINK;
	case MODE_SUBMODULE:
		return TREE_SUBMODULE;
	default:
		return TREE_FILE;
	}
}

int tree_follow(struct reader *reader, const struct oid *commit, const char *path,
		struct tree_stop *stop, struct error *err)
{
	struct span rest = span_of(path), name = { path, 0 };
	struct version at = { .mode = MODE_TREE };
	struct tree_cache cache = { 0 };
	struct tree_pass pass;
	int status = tree_of_commit(reader, commit, &at.id, err);

	tree_pass_begin(&pass, reader, &cache, commit->size, err);
	while (status == 0 && at.mode == MODE_TREE && span_next(&rest, '/', &name))
		status = tree_pass_descend(&pass, &at, name);
	tree_pass_end(&pass);
	tree_cache_release(&cache);
	*stop = (struct tree_stop){ kind_of(at.mode), at.id, (size_t)(span_end(name) - path) };
	return status;
}

int tree_list_directories(struct reader *reader, const struct oid *tree, struct span directory,
			  struct arena *arena, struct path_list *names, struct error *err)
{
	struct version at = version_of_tree(*tree);
	struct span name, rest[2] = { 0 }; /* Beside nothing, every entry is a difference. */
	struct tree_cache cache = { 0 };
	struct tree_pass pass;
	struct tree_row row;
	int status = 0;

	tree_pass_begin(&pass, reader, &cache, tree->size, err);
	while (status == 0 && span_next(&directory, '/', &name))
		status = tree_pass_descend(&pass, &at, name);
	if (status == 0 && at.mode == MODE_TREE)
		status = tree_pass_read(&pass, &at, &rest[0]);
	while (status >= 0 && (status = tree_next_difference(&pass, rest, 2, &row)) > 0)
		if (row.is_tree || row.sides[0].mode == MODE_SUBMODULE)
			VEC_PUSH(*names, arena_copy(arena, row.name));
	tree_pass_end(&pass);
	tree_cache_release(&cache);
	return status;
}

int tree_read_file(struct reader *reader, const struct oid *commit, const char *path, size_t limit,
		   struct arena *arena, struct span *content, struct error *err)
{
	struct object blob = { 0 };
	struct tree_stop stop;
	int status = tree_follow(reader, commit, path, &stop, err);

	if (status == 0 && stop.kind == TREE_LINK)
		status = error_set(
			err, "invalid-policy",
			"'%.*s' is a symbolic link, and those are not followed in a revision",
			(int)stop.length, path);
	if (status == 0 && (stop.kind != TREE_FILE || path[stop.length]))
		return 0;
	if (status == 0)
		status = reader_read(reader, &stop.id, OBJECT_BLOB, limit, &blob, err);
	if (status == 0)
		*content = arena_copy(arena, blob.data);
	object_release(&blob);
	if (status < 0)
		return error_prefix(err, "cannot read %s at %s: ", path, oid_short(commit).text);
	return 1;
}
