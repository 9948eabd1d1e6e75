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

int tree_of_parent(struct reader *reader, const struct commit_header *header, size_t index,
		   struct oid *tree, struct error *err)
{
	struct oid parent;

	if (index >= header->parent_count) {
		*tree = tree_object_id(header->tree.n / 2, OBJECT_TREE, NO_SPAN);
		return 0;
	}
	parent = oid_from_hex(commit_header_parent(header, index));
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
		       const struct commit_header *header, size_t parent, struct arena *arena,
		       struct path_list *paths, struct error *err)
{
	struct version old = { .mode = MODE_TREE },
		       new = version_of_tree(oid_from_hex(header->tree));
	struct tree_pass pass;
	int status;

	if (tree_of_parent(reader, header, parent, &old.id, err) < 0)
		return -1;
	tree_pass_begin(&pass, reader, cache, new.id.size, err);
	status = tree_pass_compare(&pass, &old, &new, list_file, &(struct listing){ arena, paths });
	tree_pass_end(&pass);
	return status;
}

static int find_in_commit(struct reader *reader, const struct oid *commit, const char *path,
			  struct version *found, struct error *err)
{
	struct tree_cache cache = { 0 };
	struct tree_pass pass;
	struct oid tree;
	int status;

	if (tree_of_commit(reader, commit, &tree, err) < 0)
		return -1;
	tree_pass_begin(&pass, reader, &cache, tree.size, err);
	status = tree_pass_find(&pass, version_of_tree(tree), span_of(path), found);
	tree_pass_end(&pass);
	tree_cache_release(&cache);
	if (status == 0 && found->mode == MODE_LINK)
		return error_set(err, "invalid-policy",
				 "it is, or is behind, a symbolic link, and those are not followed "
				 "in a revision");
	return status;
}

int tree_read_file(struct reader *reader, const struct oid *commit, const char *path, size_t limit,
		   struct arena *arena, struct span *content, struct error *err)
{
	struct object blob = { 0 };
	struct version file;
	int status = find_in_commit(reader, commit, path, &file, err);

	if (status == 0 && !version_is_file(&file))
		return 0;
	if (status == 0)
		status = reader_read(reader, &file.id, OBJECT_BLOB, limit, &blob, err);
	if (status == 0)
		*content = arena_copy(arena, blob.data);
	object_release(&blob);
	if (status < 0)
		return error_prefix(err, "cannot read %s at %s: ", path, oid_short(commit).text);
	return 1;
}
