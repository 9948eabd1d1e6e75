#include "commitgate/repo/reader.h"

#include "object_store.h"
#include "prefetch.h"

enum {
	SHORTEST_ABBREVIATION = 4,
	/* libgit2 keeps each pack open, for up to four threads, and others need files too. */
	FILES_PER_PACK = 16,
	MOST_KEPT = 32 * MEBIBYTE,
};

struct reader {
	const struct repo *repo;
	const struct object_store *kind;
	void *store;
	struct arena arena;
	struct map kept; /* Objects by id. One that has been taken again has no data. */
	size_t bytes_kept;
};

static const struct object_store *kind_for(const struct repo *repo)
{
	if (repo->id_size != OID_SHA1_SIZE ||
	    repo->pack_indexes.n > os_open_file_limit() / FILES_PER_PACK)
		return &git_objects;
	return &libgit2_objects;
}

struct reader *reader_new(const struct repo *repo, unsigned worker, struct error *err)
{
	const struct object_store *kind = kind_for(repo);
	void *store = kind->open(repo, worker, err);
	struct reader *reader;

	if (!store)
		return NULL;
	reader = memory_zeroed(1, sizeof(*reader));
	*reader = (struct reader){ .repo = repo, .kind = kind, .store = store };
	reader->kept.arena = &reader->arena;
	return reader;
}

void reader_free(struct reader *reader)
{
	if (!reader)
		return;
	reader->kind->close(reader->store);
	VEC_EACH(entry, reader->kept)
		object_release(entry->value);
	arena_release(&reader->arena);
	free(reader);
}

const struct repo *reader_repo(const struct reader *reader)
{
	return reader->repo;
}

static int fetch(struct reader *reader, const struct oid *id, struct request request,
		 struct error *err)
{
	request.id = id;
	*request.object = (struct object){ 0 };
	return id->size == reader->repo->id_size ? reader->kind->fetch(reader->store, &request, err)
						 : 0;
}

int reader_stat(struct reader *reader, const struct oid *id, struct object *object,
		struct error *err)
{
	return fetch(reader, id, (struct request){ .object = object }, err);
}

int reader_missing(const struct reader *reader, const struct oid *id, enum object_type type,
		   struct error *err)
{
	if (type != OBJECT_COMMIT) {
		error_set(err, "object-not-fetched", "%s %s is not in this clone",
			  object_type_name(type), oid_hex(id).text);
		return error_hint(err,
				  "A partial clone leaves such objects out. Run 'git cat-file -e "
				  "%s' to fetch this one, or clone without --filter.",
				  oid_hex(id).text);
	}
	if (!reader->repo->shallow)
		return object_damaged(id, "the commit is missing", err);
	error_set(err, "incomplete-history",
		  "history is incomplete: this shallow clone lacks commit %s", oid_hex(id).text);
	return error_hint(err, DEEPEN_HINT);
}

static int wrong_type(const struct oid *id, struct object *object, enum object_type wanted,
		      struct error *err)
{
	object_release(object);
	return error_set(err, "unreadable-object", "object %s is a %s, not a %s", oid_hex(id).text,
			 object_type_name(object->type), object_type_name(wanted));
}

int reader_read(struct reader *reader, const struct oid *id, enum object_type type, size_t limit,
		struct object *object, struct error *err)
{
	int found = fetch(reader, id,
			  (struct request){ .limit = limit, .wants_data = true, .object = object },
			  err);

	if (found <= 0)
		return found < 0 ? -1 : reader_missing(reader, id, type, err);
	if (object->type != type)
		return wrong_type(id, object, type, err);
	return object->size > limit ? file_too_large(oid_hex(id).text, limit, err) : 0;
}

static bool parse_commit(const struct object *object, size_t id_size, struct commit_header *header)
{
	/* In the start of a large commit, an author line proves that no parent was cut off. */
	return commit_header_parse(header, object->data) && header->tree.n == 2 * id_size &&
	       (object->data.n == object->size || header->author.p);
}

void reader_keep_commit(struct reader *reader, const struct oid *id, struct object *object)
{
	struct map_entry *entry;

	reader->bytes_kept += object->data.n;
	if (reader->bytes_kept > MOST_KEPT) {
		object_release(object);
		return;
	}
	entry = map_put(&reader->kept, oid_bytes(id));
	if (entry->value)
		object_release(entry->value);
	else
		entry->value = ARENA_NEW(&reader->arena, struct object);
	*(struct object *)entry->value = *object;
	object->data = NO_SPAN;
}

static bool take_kept(struct reader *reader, const struct oid *id, struct object *object)
{
	struct object *kept = reader->kept.n ? map_get(&reader->kept, oid_bytes(id)) : NULL;

	if (!kept || !kept->data.p)
		return false;
	*object = *kept;
	kept->data = NO_SPAN;
	return true;
}

int reader_commit(struct reader *reader, const struct oid *id, struct object *object,
		  struct commit_header *header, struct error *err)
{
	struct request request = {
		.limit = COMMIT_SIZE_LIMIT, .wants_data = true, .wants_head = true, .object = object
	};
	int found = take_kept(reader, id, object) ? 1 : fetch(reader, id, request, err);

	if (found <= 0)
		return found;
	if (object->type != OBJECT_COMMIT)
		return wrong_type(id, object, OBJECT_COMMIT, err);
	if (!object->data.p) {
		error_set(err, "too-large",
			  "commit %s is %zu MiB, too large to unpack even for its parents",
			  oid_hex(id).text, object->size / MEBIBYTE);
		return error_hint(
			err,
			"The limit for one commit is %d MiB. Remove the commit from this history.",
			COMMIT_SIZE_LIMIT / MEBIBYTE);
	}
	if (parse_commit(object, reader->repo->id_size, header))
		return 1;
	object_release(object);
	return object_damaged(id, "its tree or parent lines are malformed", err);
}

int reader_require_commit(struct reader *reader, const struct oid *id, struct object *object,
			  struct commit_header *header, struct error *err)
{
	int found = reader_commit(reader, id, object, header, err);

	if (!found)
		return reader_missing(reader, id, OBJECT_COMMIT, err);
	return found < 0 ? -1 : 0;
}

enum abbreviation reader_expand(struct reader *reader, struct span hex, struct oid *id)
{
	if (hex.n < SHORTEST_ABBREVIATION || hex.n > 2 * reader->repo->id_size ||
	    !oid_could_abbreviate(hex))
		return ABBREVIATION_UNKNOWN;
	return reader->kind->expand(reader->store, hex, id);
}

bool prefetch_likes_batches(const struct reader *reader)
{
	return reader->kind->fetch_batch != NULL;
}

/* Where a pack's commits end, a few bytes may stand for a huge tree or blob. */
static size_t count_commits(struct reader *reader, const struct oid *const *ids, size_t count)
{
	struct error ignored;
	struct object last;

	while (count && (reader_stat(reader, ids[count - 1], &last, &ignored) <= 0 ||
			 last.type != OBJECT_COMMIT))
		count--;
	return count;
}

void prefetch_read(struct reader *reader, const struct oid *const *ids, size_t count,
		   struct object *objects)
{
	struct request request = { .limit = LARGEST_PREFETCHED, .wants_data = true };
	struct error ignored;

	memset(objects, 0, count * sizeof(*objects));
	if (reader->kind->fetch_batch) {
		reader->kind->fetch_batch(reader->store, ids, count, objects);
		return;
	}
	count = count_commits(reader, ids, count);
	for (size_t i = 0; i < count; i++) {
		request.object = &objects[i];
		fetch(reader, ids[i], request, &ignored);
		if (objects[i].type == OBJECT_TREE || objects[i].type == OBJECT_BLOB)
			return;
	}
}

bool prefetch_is_commit(const struct object *object, size_t id_size, struct commit_header *header)
{
	return object->type == OBJECT_COMMIT && object->data.p &&
	       parse_commit(object, id_size, header);
}
