/*
 * Objects come straight from libgit2's backends. git_odb_read() would add a lock, a cache and a
 * copy of each object's header, and can only re-hash every object or none. Here loose objects are
 * re-hashed, since nothing else ties a loose file to its name; git hashed packed ones to index
 * them.
 */
#include "commitgate/repo/reader.h"

#include <git2/sys/odb_backend.h>

#include "commitgate/base/file.h"
#include "private.h"

enum {
	HEAD_SIZE = MEBIBYTE,
	/* libgit2 cannot stream from a pack, so finding the parents means inflating all of it. */
	LARGEST_INFLATED = 128 * MEBIBYTE,
};

struct reader {
	const struct repo *repo;
	git_odb *odb;
	VEC(git_odb_backend *) backends;
};

static const char *type_name(enum object_type type)
{
	return git_object_type2string((git_object_t)type);
}

static bool is_loose(const git_odb_backend *backend)
{
	return backend->readstream != NULL;
}

/*
 * libgit2 shares a pack, and the lock on it, between all who open it by the same path. Spelling the
 * path differently gives a thread a pack of its own, at the price of a file and a delta cache.
 */
static int add_directory(struct reader *reader, const char *path, unsigned worker)
{
	static const char *const spellings[] = { "", "/.", "/./.", "/././." };
	struct arena arena = { 0 };
	int code = git_odb_add_disk_alternate(
		reader->odb,
		arena_format(&arena, "%s%s", path, spellings[worker % COUNT_OF(spellings)]));

	arena_release(&arena);
	return code;
}

struct reader *reader_new(const struct repo *repo, unsigned worker, struct error *err)
{
	struct reader *reader = memory_zeroed(1, sizeof(*reader));
	int code = git_odb_new(&reader->odb);

	reader->repo = repo;
	VEC_EACH(dir, repo->object_dirs)
		if (code == 0)
			code = add_directory(reader, *dir, worker);
	for (int loose = 0; loose <= 1; loose++) {
		for (size_t i = 0; code == 0 && i < git_odb_num_backends(reader->odb); i++) {
			git_odb_backend *backend;

			code = git_odb_get_backend(&backend, reader->odb, i);
			if (code == 0 && is_loose(backend) == loose)
				VEC_PUSH(reader->backends, backend);
		}
	}
	if (code == 0)
		return reader;
	error_set(err, "unreadable-object", "cannot open the object database: %s", libgit2_error());
	reader_free(reader);
	return NULL;
}

void reader_free(struct reader *reader)
{
	if (!reader)
		return;
	git_odb_free(reader->odb);
	VEC_RELEASE(reader->backends);
	free(reader);
}

const struct repo *reader_repo(const struct reader *reader)
{
	return reader->repo;
}

git_odb *reader_database(struct reader *reader)
{
	return reader->odb;
}

void object_release(struct object *object)
{
	free((void *)object->data.p); /* libgit2 allocates with malloc(). */
	object->data = NO_SPAN;
}

static int damaged(const struct oid *id, const char *why, struct error *err)
{
	error_set(err, "unreadable-object", "cannot read object %s: %s", oid_hex(id).text, why);
	return error_hint(err, "Run 'git fsck', and fetch the object again from a sound copy.");
}

/* Failures of our own, beside libgit2's codes. */
enum {
	WRONG_CONTENT = -1000,
	CUT_SHORT = -1001
};

static const char *explain(int code)
{
	if (code == WRONG_CONTENT)
		return "its content does not match its id";
	return code == CUT_SHORT ? "its file is cut short" : libgit2_error();
}

/* One request to the backends, which try_backend() answers with a libgit2 code. */
struct request {
	const struct repo *repo;
	git_oid id;
	size_t limit; /* Larger objects are left unread. */
	bool wants_data, wants_head;
	struct object *object;
};

static int read_head_of_loose(git_odb_backend *backend, const struct request *request)
{
	char *head = memory_zeroed(HEAD_SIZE, 1);
	git_odb_stream *stream = NULL;
	git_object_t type;
	size_t size;
	int got = backend->readstream(&stream, &size, &type, backend, &request->id);

	if (got == 0) {
		got = git_odb_stream_read(stream, head, HEAD_SIZE);
		git_odb_stream_free(stream);
	}
	request->object->data = (struct span){ head, got > 0 ? (size_t)got : 0 };
	return got < 0 ? got : 0;
}

static int read_whole(git_odb_backend *backend, const struct request *request, size_t ceiling)
{
	struct object *object = request->object;
	git_object_t type;
	git_oid actual;
	void *data;
	int code;

	allocator_set_ceiling(ceiling + 1); /* libgit2 adds a NUL. */
	code = backend->read(&data, &object->size, &type, backend, &request->id);
	allocator_set_ceiling(SIZE_MAX);
	if (code < 0)
		return code;
	object->type = (enum object_type)type;
	object->data = (struct span){ data, object->size };
	if (object->size > request->limit) {
		object->data = (struct span){ memory_check(realloc(data, HEAD_SIZE)), HEAD_SIZE };
	} else if (is_loose(backend) && (git_odb_hash(&actual, data, object->size, type) < 0 ||
					 !git_oid_equal(&actual, &request->id))) {
		return WRONG_CONTENT;
	}
	return 0;
}

static int try_backend(git_odb_backend *backend, const struct request *request)
{
	struct object *object = request->object;
	struct oid id = oid_from_git(&request->id);
	git_object_t type;
	int code;

	/* Nearly every object is packed and small. Only if that fails is the size worth asking. */
	if (request->wants_data && !is_loose(backend)) {
		code = read_whole(backend, request, request->limit);
		if (code == 0 || code == GIT_ENOTFOUND)
			return code;
	}
	code = backend->read_header(&object->size, &type, backend, &request->id);
	if (code < 0)
		return code;
	object->type = (enum object_type)type;
	if (!request->wants_data || (object->size > request->limit && !request->wants_head))
		return 0;
	if (is_loose(backend) && loose_is_truncated(request->repo, &id, request->limit))
		return CUT_SHORT;
	if (is_loose(backend) && object->size > request->limit)
		return read_head_of_loose(backend, request);
	return object->size <= LARGEST_INFLATED ? read_whole(backend, request, LARGEST_INFLATED)
						: 0;
}

static int fetch(struct reader *reader, const struct oid *id, struct request request,
		 struct error *err)
{
	int found = 0;

	request.repo = reader->repo;
	request.id = oid_to_git(id);
	*request.object = (struct object){ 0 };
	if (id->size != reader->repo->id_size)
		return 0;
	/* A repack may move the object while we look, so look again after listing the packs. */
	for (int attempt = 0; attempt < 2; attempt++) {
		VEC_EACH(backend, reader->backends) {
			int code = try_backend(*backend, &request);

			if (code == 0)
				return 1;
			object_release(request.object);
			if (code != GIT_ENOTFOUND)
				found = damaged(id, explain(code), err);
		}
		if (!attempt)
			git_odb_refresh(reader->odb);
	}
	return found;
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
		error_set(err, "object-not-fetched", "%s %s is not in this clone", type_name(type),
			  oid_hex(id).text);
		return error_hint(err,
				  "A partial clone leaves such objects out. Run 'git cat-file -e "
				  "%s' to fetch this one, or clone without --filter.",
				  oid_hex(id).text);
	}
	if (!reader->repo->shallow)
		return damaged(id, "the commit is missing", err);
	error_set(err, "incomplete-history",
		  "history is incomplete: this shallow clone lacks commit %s", oid_hex(id).text);
	return error_hint(err, DEEPEN_HINT);
}

static int wrong_type(const struct oid *id, struct object *object, enum object_type wanted,
		      struct error *err)
{
	object_release(object);
	return error_set(err, "unreadable-object", "object %s is a %s, not a %s", oid_hex(id).text,
			 type_name(object->type), type_name(wanted));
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

int reader_commit(struct reader *reader, const struct oid *id, struct object *object,
		  struct commit_header *header, struct error *err)
{
	struct request request = {
		.limit = COMMIT_SIZE_LIMIT, .wants_data = true, .wants_head = true, .object = object
	};
	int found = fetch(reader, id, request, err);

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
	/* In the start of a large commit, an author line proves that no parent was cut off. */
	if (commit_header_parse(header, object->data) &&
	    header->tree.n == 2 * reader->repo->id_size &&
	    (object->data.n == object->size || header->author.p))
		return 1;
	object_release(object);
	return damaged(id, "its tree or parent lines are malformed", err);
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
	git_oid prefix, full;
	int code;

	if (hex.n < GIT_OID_MINPREFIXLEN || git_oid_fromstrn(&prefix, hex.p, hex.n) < 0)
		return ABBREVIATION_UNKNOWN;
	code = git_odb_exists_prefix(&full, reader->odb, &prefix, hex.n);
	if (code < 0)
		return code == GIT_EAMBIGUOUS ? ABBREVIATION_AMBIGUOUS : ABBREVIATION_UNKNOWN;
	*id = oid_from_git(&full);
	return ABBREVIATION_UNIQUE;
}
