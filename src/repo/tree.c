/* git_diff_tree_to_tree() opens subtrees that are equal, which makes it many times slower. */
#include "commitgate/repo/tree.h"

#include "commitgate/base/buf.h"
#include "commitgate/base/file.h"

enum {
	CACHE_SLOTS = 1024,
	LARGEST_CACHED = 256 * 1024,
	LARGEST_TREE = 64 * MEBIBYTE,
	DEEPEST_TREE = 1024,
	/* A few small trees that repeat each other can spell out billions of paths. */
	MOST_PATH_BYTES = 128 * MEBIBYTE,
};

#define EMPTY_TREE SPAN("4b825dc642cb6eb9a060e54bf8d69288fbee4904")

struct cached_tree {
	struct oid id;
	struct object object;
};

struct entry {
	struct span mode, name;
	struct span text; /* All of the entry; the id follows the NUL after the name. */
};

struct diff {
	struct reader *reader;
	struct tree_cache *cache;
	struct arena *arena;
	struct path_list *paths;
	struct buf prefix;
	size_t id_size, depth, spent;
	struct error *err;
};

static bool is_tree(const struct entry *entry)
{
	return span_equal(entry->mode, SPAN("40000")) || span_equal(entry->mode, SPAN("040000"));
}

static struct oid entry_id(const struct entry *entry)
{
	struct span bytes = span_between(span_end(entry->name) + 1, span_end(entry->text));
	struct oid id = { .size = (unsigned char)bytes.n };

	memcpy(id.bytes, bytes.p, bytes.n);
	return id;
}

/* Reads the first entry of `tree`. At the end of the tree, `text` is empty. */
static int peek(struct span tree, size_t id_size, struct entry *entry, struct error *err)
{
	const char *nul = span_find_byte(tree, '\0');

	*entry = (struct entry){ 0 };
	if (!tree.n)
		return 0;
	if (!nul || (size_t)(span_end(tree) - nul) <= id_size)
		return error_set(err, "unreadable-object", "a tree is malformed");
	entry->text = span_between(tree.p, nul + 1 + id_size);
	entry->name = span_between(tree.p, nul);
	span_next(&entry->name, ' ', &entry->mode);
	return 0;
}

/* Git's order, in which a directory sorts as if its name ended in a slash. */
static int compare_entries(const struct entry *a, const struct entry *b)
{
	size_t shared = a->name.n < b->name.n ? a->name.n : b->name.n;
	int order;

	if (!a->text.n || !b->text.n)
		return a->text.n ? -1 : 1;
	order = span_compare(span_take(a->name, shared), span_take(b->name, shared));
	if (order)
		return order;
	return (shared < a->name.n ? (unsigned char)a->name.p[shared] : '/' * is_tree(a)) -
	       (shared < b->name.n ? (unsigned char)b->name.p[shared] : '/' * is_tree(b));
}

static int read_tree(struct reader *reader, const struct oid *id, struct object *tree,
		     struct error *err)
{
	struct oid empty = oid_from_hex(EMPTY_TREE);

	*tree = (struct object){ 0 };
	return !id || oid_equal(id, &empty)
		       ? 0
		       : reader_read(reader, id, OBJECT_TREE, LARGEST_TREE, tree, err);
}

static struct cached_tree *slot_for_prefix(const struct diff *diff)
{
	size_t hash = 0;

	if (!diff->cache->slots)
		diff->cache->slots = memory_zeroed(CACHE_SLOTS, sizeof(struct cached_tree));
	for (size_t i = 0; i < diff->prefix.n; i++)
		hash = hash * 31 + (unsigned char)diff->prefix.p[i];
	return &diff->cache->slots[hash % CACHE_SLOTS];
}

static int compare_trees(struct diff *diff, const struct oid *old_id, const struct oid *new_id);

/* One side is NULL where the entry was added or removed. */
static int note_change(struct diff *diff, const struct entry *old, const struct entry *new)
{
	const struct entry *entry = new ? new : old;
	struct oid old_id = entry_id(old ? old : entry), new_id = entry_id(entry);
	size_t length = diff->prefix.n;
	int status = 0;

	buf_add(&diff->prefix, entry->name);
	diff->spent += diff->prefix.n + 2 * sizeof(struct span);
	if (diff->spent > MOST_PATH_BYTES || diff->depth > DEEPEST_TREE) {
		status = error_set(diff->err, "too-large",
				   "the changed paths pass the limit of %d MiB or %d levels",
				   MOST_PATH_BYTES / MEBIBYTE, DEEPEST_TREE);
	} else if (is_tree(entry)) {
		buf_putc(&diff->prefix, '/');
		diff->depth++;
		status = compare_trees(diff, old ? &old_id : NULL, new ? &new_id : NULL);
		diff->depth--;
	} else {
		VEC_PUSH(*diff->paths, arena_copy(diff->arena, buf_span(&diff->prefix)));
	}
	diff->prefix.n = length;
	return status;
}

static int compare_contents(struct diff *diff, struct span old_rest, struct span new_rest)
{
	while (old_rest.n || new_rest.n) {
		struct entry old, new;
		int order = 0;

		if (peek(old_rest, diff->id_size, &old, diff->err) < 0)
			return -1;
		new = old;
		if (!old.text.n || !new_rest.n || !span_starts(new_rest, old.text)) {
			if (peek(new_rest, diff->id_size, &new, diff->err) < 0)
				return -1;
			order = compare_entries(&old, &new);
			if (note_change(diff, order <= 0 ? &old : NULL, order >= 0 ? &new : NULL) <
			    0)
				return -1;
		}
		old_rest = span_skip(old_rest, order <= 0 ? old.text.n : 0);
		new_rest = span_skip(new_rest, order >= 0 ? new.text.n : 0);
	}
	return 0;
}

static int compare_trees(struct diff *diff, const struct oid *old_id, const struct oid *new_id)
{
	struct cached_tree *slot = slot_for_prefix(diff);
	struct object old = { 0 }, new = { 0 };
	int status = 0;

	if (new_id && slot->object.data.p && oid_equal(&slot->id, new_id)) {
		new = slot->object;
		slot->object.data = NO_SPAN;
	} else {
		status = read_tree(diff->reader, new_id, &new, diff->err);
	}
	if (!status)
		status = read_tree(diff->reader, old_id, &old, diff->err);
	if (!status)
		status = compare_contents(diff, old.data, new.data);
	object_release(&new);
	if (old_id && old.data.n <= LARGEST_CACHED) {
		object_release(&slot->object);
		*slot = (struct cached_tree){ .id = *old_id, .object = old };
	} else {
		object_release(&old);
	}
	return status;
}

void tree_cache_release(struct tree_cache *cache)
{
	for (size_t i = 0; cache->slots && i < CACHE_SLOTS; i++)
		object_release(&cache->slots[i].object);
	free(cache->slots);
	cache->slots = NULL;
}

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
		*tree = oid_from_hex(EMPTY_TREE);
		return 0;
	}
	parent = oid_from_hex(commit_header_parent(header, index));
	return tree_of_commit(reader, &parent, tree, err);
}

int tree_changed_paths(struct reader *reader, struct tree_cache *cache,
		       const struct commit_header *header, size_t parent, struct arena *arena,
		       struct path_list *paths, struct error *err)
{
	struct diff diff = { .reader = reader,
			     .id_size = header->tree.n / 2,
			     .cache = cache,
			     .arena = arena,
			     .paths = paths,
			     .err = err };
	struct oid old, new = oid_from_hex(header->tree);
	int status = tree_of_parent(reader, header, parent, &old, err);

	if (!status && !oid_equal(&old, &new))
		status = compare_trees(&diff, &old, &new);
	buf_release(&diff.prefix);
	return status;
}

/* Moves `*id` from a tree to its entry `name`: 1 if there is one of the wanted kind, else 0. */
static int descend(struct reader *reader, struct oid *id, struct span name, bool wants_tree,
		   struct error *err)
{
	struct object tree;
	struct entry entry;
	int found = read_tree(reader, id, &tree, err);

	for (struct span rest = tree.data; !found && rest.n; rest = span_skip(rest, entry.text.n)) {
		found = peek(rest, id->size, &entry, err);
		if (found || !span_equal(entry.name, name))
			continue;
		*id = entry_id(&entry);
		if (span_equal(entry.mode, SPAN("120000")))
			found = error_set(err, "invalid-policy",
					  "'%.*s' is a symbolic link, and those are not followed "
					  "in a revision",
					  SPAN_ARG(name));
		else
			found = wants_tree ? is_tree(&entry) : span_starts(entry.mode, SPAN("100"));
	}
	object_release(&tree);
	return found;
}

int tree_read_file(struct reader *reader, const struct oid *commit, const char *path, size_t limit,
		   struct arena *arena, struct span *content, struct error *err)
{
	struct span rest = span_of(path), name;
	struct object blob;
	struct oid id;
	int found = tree_of_commit(reader, commit, &id, err) < 0 ? -1 : 1;

	while (found > 0 && span_next(&rest, '/', &name))
		found = descend(reader, &id, name, rest.n > 0, err);
	if (!found)
		return 0;
	if (found < 0 || reader_read(reader, &id, OBJECT_BLOB, limit, &blob, err) < 0)
		return error_prefix(err, "cannot read %s at %s: ", path, oid_short(commit).text);
	*content = arena_copy(arena, blob.data);
	object_release(&blob);
	return 1;
}
