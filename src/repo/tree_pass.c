/* The objects that a pass reads or makes. */
#include "tree_pass.h"

#include "commitgate/base/file.h"

enum {
	GENERATION_BYTES = 16 * MEBIBYTE,
	/* A generation ends only between passes. Past this size, it takes no more files. */
	MOST_WITH_BLOBS = 2 * GENERATION_BYTES,
	/* Each object counts as at least this much, since a table of many small ones is slow. */
	LEAST_BYTES = 8 * 1024,
	LARGEST_TREE = 64 * MEBIBYTE,
	LARGEST_BLOB = 128 * MEBIBYTE,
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
		cache->empty_tree = object_id_of(id_size, OBJECT_TREE, NO_SPAN);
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
	young->bytes += kept->data.n > LEAST_BYTES ? kept->data.n : LEAST_BYTES;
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
		if (young_of(pass)->bytes + found->n <= MOST_WITH_BLOBS)
			found = add_to_cache(pass, &file->id, &blob->uncached);
	}
	blob->content = *found;
	return 0;
}
