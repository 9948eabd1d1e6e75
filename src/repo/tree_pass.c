/* git_diff_tree_to_tree() opens subtrees that are equal, which makes it many times slower. */
#include "tree_pass.h"

#include <stdio.h>

#include "commitgate/base/digest.h"
#include "commitgate/base/file.h"

enum {
	GENERATION_BYTES = 4 * MEBIBYTE,
	LARGEST_TREE = 64 * MEBIBYTE,
	LARGEST_BLOB = 128 * MEBIBYTE,
	DEEPEST_TREE = 1024,
	/* A few small trees that repeat each other can spell out billions of paths. */
	MOST_PATH_BYTES = 128 * MEBIBYTE,
	MOST_OBJECT_BYTES = 256 * MEBIBYTE,
};

static void release_generation(struct tree_generation *generation)
{
	VEC_EACH(entry, generation->objects)
		object_release(entry->value);
	arena_release(&generation->arena);
	*generation = (struct tree_generation){ 0 };
}

void tree_cache_release(struct tree_cache *cache)
{
	release_generation(&cache->generations[0]);
	release_generation(&cache->generations[1]);
}

void tree_pass_begin(struct tree_pass *pass, struct reader *reader, struct tree_cache *cache,
		     size_t id_size, struct error *err)
{
	*pass = (struct tree_pass){
		.reader = reader, .cache = cache, .err = err, .id_size = id_size
	};
	pass->made.arena = &pass->arena;
	if (!cache->empty_tree.size)
		cache->empty_tree = tree_object_id(id_size, OBJECT_TREE, NO_SPAN);
	if (cache->generations[cache->young].bytes > GENERATION_BYTES) {
		cache->young = !cache->young;
		release_generation(&cache->generations[cache->young]);
	}
}

void tree_pass_end(struct tree_pass *pass)
{
	buf_release(&pass->path);
	arena_release(&pass->arena);
}

/* What comes from the cache counts too, so that no result depends on what was read before. */
static int count_object(struct tree_pass *pass, size_t bytes)
{
	pass->object_bytes += bytes;
	if (pass->object_bytes <= MOST_OBJECT_BYTES)
		return 0;
	return error_set(pass->err, "too-large", "the trees to compare pass the limit of %d MiB",
			 MOST_OBJECT_BYTES / MEBIBYTE);
}

struct oid tree_object_id(size_t id_size, enum object_type type, struct span content)
{
	struct oid id = { .size = (unsigned char)id_size };
	char header[32];
	int length = snprintf(header, sizeof(header), "%s %zu",
			      type == OBJECT_TREE ? "tree" : "blob", content.n);

	digest_of((enum digest_size)id_size, (struct span){ header, (size_t)length + 1 }, content,
		  id.bytes);
	return id;
}

struct oid tree_pass_unused_id(struct tree_pass *pass)
{
	struct oid id = { .size = (unsigned char)pass->id_size };
	size_t number = ++pass->ids_given;

	memcpy(id.bytes, &number, sizeof(number));
	return id;
}

int tree_pass_keep(struct tree_pass *pass, const struct oid *id, struct span content)
{
	struct span *kept = ARENA_NEW(&pass->arena, struct span);

	*kept = arena_copy(&pass->arena, content);
	map_put(&pass->made, oid_bytes(id))->value = kept;
	return count_object(pass, content.n);
}

static struct tree_generation *young_of(const struct tree_pass *pass)
{
	return &pass->cache->generations[pass->cache->young];
}

/* Takes over the object's data. */
static const struct span *add_to_cache(struct tree_pass *pass, const struct oid *id,
				       struct object *object)
{
	struct tree_generation *young = young_of(pass);
	struct object *kept = ARENA_NEW(&young->arena, struct object);

	*kept = *object;
	object->data = NO_SPAN;
	young->objects.arena = &young->arena;
	map_put(&young->objects, oid_bytes(id))->value = kept;
	young->bytes += kept->data.n + sizeof(*kept) + sizeof(struct map_entry);
	return &kept->data;
}

const struct span *tree_pass_peek(struct tree_pass *pass, const struct oid *id,
				  enum object_type type)
{
	const struct span *made = map_get(&pass->made, oid_bytes(id));
	struct object *object;

	if (made)
		return made;
	object = map_get(&young_of(pass)->objects, oid_bytes(id));
	if (object)
		return object->type == type ? &object->data : NULL;
	object = map_get(&pass->cache->generations[!pass->cache->young].objects, oid_bytes(id));
	return object && object->type == type ? add_to_cache(pass, id, object) : NULL;
}

int tree_pass_read(struct tree_pass *pass, const struct version *tree, struct span *content)
{
	const struct span *found;
	struct object object;

	*content = NO_SPAN;
	/* Git knows the empty tree whether it is stored or not. */
	if (!tree->mode || oid_equal(&tree->id, &pass->cache->empty_tree))
		return 0;
	found = tree_pass_peek(pass, &tree->id, OBJECT_TREE);
	if (!found) {
		if (reader_read(pass->reader, &tree->id, OBJECT_TREE, LARGEST_TREE, &object,
				pass->err) < 0)
			return -1;
		found = add_to_cache(pass, &tree->id, &object);
	}
	*content = *found;
	return count_object(pass, found->n);
}

int tree_pass_read_blob(struct tree_pass *pass, const struct version *file, struct blob *blob)
{
	const struct span *found;

	*blob = (struct blob){ 0 };
	if (!file->mode)
		return 0;
	found = tree_pass_peek(pass, &file->id, OBJECT_BLOB);
	if (!found) {
		if (reader_read(pass->reader, &file->id, OBJECT_BLOB, LARGEST_BLOB, &blob->uncached,
				pass->err) < 0)
			return -1;
		found = &blob->uncached.data;
		if (young_of(pass)->bytes + found->n <= 2 * GENERATION_BYTES)
			found = add_to_cache(pass, &file->id, &blob->uncached);
	}
	blob->content = *found;
	return 0;
}

struct entry {
	struct span name;
	size_t size; /* Of all of it: the mode, a space, the name, a NUL and the id. */
	struct version version;
};

static enum mode canonical_mode(unsigned bits)
{
	enum {
		TYPE_BITS = 0170000,
		OWNER_EXECUTES = 0100
	};

	switch (bits & TYPE_BITS) {
	case MODE_TREE:
		return MODE_TREE;
	case MODE_LINK:
		return MODE_LINK;
	case MODE_FILE &TYPE_BITS:
		return bits & OWNER_EXECUTES ? MODE_EXECUTABLE : MODE_FILE;
	default:
		return MODE_SUBMODULE;
	}
}

/* The size of the first entry of a tree, or 0 if it has no whole one. */
static size_t entry_size(struct span tree, size_t id_size)
{
	const char *nul = span_find_byte(tree, '\0');
	size_t size = nul ? (size_t)(nul - tree.p) + 1 + id_size : 0;

	return size <= tree.n ? size : 0;
}

/* Reads the first entry of a tree that is not empty. */
static int parse_entry(const struct tree_pass *pass, struct span tree, struct entry *entry)
{
	const char *at = tree.p, *id;
	unsigned bits = 0;

	*entry = (struct entry){ .size = entry_size(tree, pass->id_size) };
	while (entry->size && *at >= '0' && *at <= '7')
		bits = bits << 3 | (unsigned)(*at++ - '0');
	if (at == tree.p || *at != ' ' || !at[1])
		return error_set(pass->err, "unreadable-object", "a tree is malformed");
	id = tree.p + entry->size - pass->id_size;
	entry->name = span_between(at + 1, id - 1);
	entry->version.mode = canonical_mode(bits);
	entry->version.id.size = (unsigned char)pass->id_size;
	memcpy(entry->version.id.bytes, id, pass->id_size);
	return 0;
}

/* In git's order, a directory sorts as if its name ended in a slash. */
static int sorting_byte(const struct entry *entry, size_t index)
{
	if (index < entry->name.n)
		return (unsigned char)entry->name.p[index];
	return entry->version.mode == MODE_TREE ? '/' : 0;
}

/* Equal only for the same name and kind, even where a crafted name holds a slash. */
static int compare_entries(const struct entry *a, const struct entry *b)
{
	size_t shared = a->name.n < b->name.n ? a->name.n : b->name.n;
	int order = memcmp(a->name.p, b->name.p, shared);

	if (!order)
		order = sorting_byte(a, shared) - sorting_byte(b, shared);
	if (!order && a->name.n != b->name.n)
		order = a->name.n < b->name.n ? -1 : 1;
	return order;
}

/* Goes on from `length` in steps of `stride`, for as long as the bytes are the same. */
static inline size_t extend_shared(const char *a, const char *b, size_t length, size_t most,
				   size_t stride)
{
	while (length + stride <= most && !memcmp(a + length, b + length, stride))
		length += stride;
	return length;
}

size_t spans_shared_start(const struct span *sides, size_t count)
{
	size_t shared = sides[0].n;

	for (size_t i = 1; i < count; i++) {
		const char *a = sides[0].p, *b = sides[i].p;
		size_t most = sides[i].n < shared ? sides[i].n : shared;

		shared = extend_shared(a, b, 0, most, 512);
		shared = extend_shared(a, b, shared, most, 16);
		shared = extend_shared(a, b, shared, most, 1);
	}
	return shared;
}

/* The whole entries that every side starts with. */
static struct span shared_entries(const struct span *rest, size_t count, size_t id_size)
{
	size_t length = spans_shared_start(rest, count), ended = 0, size;
	struct span left;

	while (ended < count && rest[ended].n == length)
		ended++;
	if (ended == count)
		return rest[0];
	for (left = span_take(rest[0], length); (size = entry_size(left, id_size)) > 0;)
		left = span_skip(left, size);
	return span_take(rest[0], length - left.n);
}

int tree_next_difference(struct tree_pass *pass, struct span *rest, size_t count,
			 struct tree_row *row)
{
	struct entry entries[TREE_MOST_SIDES], *first = NULL;

	*row = (struct tree_row){ .same = shared_entries(rest, count, pass->id_size) };
	for (size_t i = 0; i < count; i++) {
		rest[i] = span_skip(rest[i], row->same.n);
		if (!rest[i].n)
			continue;
		if (parse_entry(pass, rest[i], &entries[i]) < 0)
			return -1;
		if (!first || compare_entries(&entries[i], first) < 0)
			first = &entries[i];
	}
	if (!first)
		return 0;
	row->name = first->name;
	row->is_tree = first->version.mode == MODE_TREE;
	for (size_t i = 0; i < count; i++) {
		if (rest[i].n && (&entries[i] == first || !compare_entries(&entries[i], first))) {
			row->sides[i] = entries[i].version;
			rest[i] = span_skip(rest[i], entries[i].size);
		}
	}
	return 1;
}

int tree_pass_enter(struct tree_pass *pass, const struct tree_row *row)
{
	buf_add(&pass->path, row->name);
	if (row->is_tree)
		buf_putc(&pass->path, '/');
	pass->path_bytes += pass->path.n + 2 * sizeof(struct span);
	if (pass->depth++ <= DEEPEST_TREE && pass->path_bytes <= MOST_PATH_BYTES)
		return 0;
	return error_set(pass->err, "too-large",
			 "the changed paths pass the limit of %d MiB or %d levels",
			 MOST_PATH_BYTES / MEBIBYTE, DEEPEST_TREE);
}

void tree_pass_leave(struct tree_pass *pass, const struct tree_row *row)
{
	pass->path.n -= row->is_tree ? row->name.n + 1 : row->name.n;
	pass->depth--;
}

int tree_pass_descend(struct tree_pass *pass, struct version *at, struct span name)
{
	struct span rest = NO_SPAN;
	struct entry entry;

	if (at->mode == MODE_TREE && tree_pass_read(pass, at, &rest) < 0)
		return -1;
	for (*at = (struct version){ 0 }; rest.n && !at->mode; rest = span_skip(rest, entry.size)) {
		if (parse_entry(pass, rest, &entry) < 0)
			return -1;
		if (span_equal(entry.name, name))
			*at = entry.version;
	}
	return 0;
}

int tree_pass_compare(struct tree_pass *pass, const struct version *old, const struct version *new,
		      tree_change_fn *changed, void *context)
{
	struct tree_row row;
	struct span rest[2];
	int status;

	if (version_equal(old, new))
		return 0;
	if (tree_pass_read(pass, new, &rest[1]) < 0 || tree_pass_read(pass, old, &rest[0]) < 0)
		return -1;
	while ((status = tree_next_difference(pass, rest, 2, &row)) > 0) {
		if (version_equal(&row.sides[0], &row.sides[1]))
			continue;
		status = tree_pass_enter(pass, &row);
		if (status == 0)
			changed(context, buf_span(&pass->path), &row.sides[0], &row.sides[1]);
		if (status == 0 && row.is_tree)
			status = tree_pass_compare(pass, &row.sides[0], &row.sides[1], changed,
						   context);
		tree_pass_leave(pass, &row);
		if (status < 0)
			break;
	}
	return status;
}
