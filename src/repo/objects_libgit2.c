/*
 * Packed objects come straight from libgit2's backends. git_odb_read() would add a lock, a cache
 * and a copy of each object's header, and can only re-hash every object or none.
 */
#include <git2/sys/odb_backend.h>

#include "allocator.h"
#include "commitgate/base/inflater.h"
#include "libgit2.h"
#include "loose.h"
#include "object_store.h"

enum {
	/* A lower one could also refuse libgit2's own tables, which it does not always survive. */
	USUAL_CEILING = COMMIT_SIZE_LIMIT
};

struct database {
	const struct repo *repo;
	git_odb *odb;
	VEC(git_odb_backend *) backends; /* Those for packs. */
	struct inflater *inflater;
};

static bool is_loose(const git_odb_backend *backend)
{
	return backend->readstream != NULL;
}

/*
 * libgit2 shares a pack, and the lock on it, between all who open it by the same path. Spelling the
 * path differently gives a thread a pack of its own, at the price of a file and a delta cache.
 */
static int add_directory(struct database *database, const char *path, unsigned worker)
{
	static const char *const spellings[] = { "", "/.", "/./.", "/././." };
	struct arena arena = { 0 };
	int code = git_odb_add_disk_alternate(
		database->odb,
		arena_format(&arena, "%s%s", path, spellings[worker % COUNT_OF(spellings)]));

	arena_release(&arena);
	return code;
}

static void close_database(void *store)
{
	struct database *database = store;

	git_odb_free(database->odb);
	inflater_free(database->inflater);
	VEC_RELEASE(database->backends);
	free(database);
}

static void *open_database(const struct repo *repo, unsigned worker, struct error *err)
{
	struct database *database = memory_zeroed(1, sizeof(*database));
	int code;

	libgit2_start();
	code = git_odb_new(&database->odb);
	database->repo = repo;
	database->inflater = inflater_new();
	VEC_EACH(dir, repo->object_dirs)
		if (code == 0)
			code = add_directory(database, *dir, worker);
	for (size_t i = 0; code == 0 && i < git_odb_num_backends(database->odb); i++) {
		git_odb_backend *backend;

		code = git_odb_get_backend(&backend, database->odb, i);
		if (code == 0 && !is_loose(backend))
			VEC_PUSH(database->backends, backend);
	}
	if (code == 0)
		return database;
	error_set(err, "unreadable-object", "cannot open the object database: %s", libgit2_error());
	close_database(database);
	return NULL;
}

static int read_whole(git_odb_backend *backend, const git_oid *id, size_t ceiling,
		      struct object *object)
{
	git_object_t type;
	void *data;
	int code;

	allocator_set_ceiling(ceiling + 1); /* libgit2 adds a NUL. */
	code = backend->read(&data, &object->size, &type, backend, id);
	allocator_set_ceiling(SIZE_MAX);
	if (code < 0)
		return code;
	object->type = (enum object_type)type;
	object->data = (struct span){ data, object->size };
	return 0;
}

/* Returns a code of libgit2's. */
static int try_backend(const struct database *database, git_odb_backend *backend,
		       const struct request *request)
{
	struct object *object = request->object;
	git_oid id = oid_to_git(request->id);
	git_object_t type;
	int code;

	/* Nearly every object is packed, small and sound. Only the rest is worth the careful way.
	 */
	if (request->wants_data) {
		inflater_use(database->inflater);
		code = read_whole(backend, &id, USUAL_CEILING, object);
		inflater_use(NULL);
		if (code == 0 && object->size > request->limit)
			object_release(object);
		if (code == 0 || code == GIT_ENOTFOUND)
			return code;
	}
	code = backend->read_header(&object->size, &type, backend, &id);
	if (code < 0)
		return code;
	object->type = (enum object_type)type;
	if (!request_wants_content(request) || object->size > LARGEST_INFLATED)
		return 0;
	code = read_whole(backend, &id, LARGEST_INFLATED, object);
	if (code == 0 && object->size > request->limit) {
		object->data.p = memory_check(realloc((void *)object->data.p, HEAD_SIZE));
		object->data.n = HEAD_SIZE;
	}
	return code;
}

static int fetch(void *store, const struct request *request, struct error *err)
{
	struct database *database = store;
	int found = 0;

	/* A repack may move the object while we look, so look again after listing the packs. */
	for (int attempt = 0; attempt < 2; attempt++) {
		int loose;

		VEC_EACH(backend, database->backends) {
			int code = try_backend(database, *backend, request);

			if (code == 0)
				return 1;
			object_release(request->object);
			if (code != GIT_ENOTFOUND)
				found = object_damaged(request->id, libgit2_error(), err);
		}
		if ((loose = loose_fetch(database->repo, request, err)) > 0)
			return 1;
		found = loose ? loose : found;
		if (!attempt)
			git_odb_refresh(database->odb);
	}
	return found;
}

static enum abbreviation expand(void *store, struct span hex, struct oid *id)
{
	git_oid prefix, full;
	int code = git_oid_fromstrn(&prefix, hex.p, hex.n);

	if (code == 0)
		code = git_odb_exists_prefix(&full, ((struct database *)store)->odb, &prefix,
					     hex.n);
	if (code < 0)
		return code == GIT_EAMBIGUOUS ? ABBREVIATION_AMBIGUOUS : ABBREVIATION_UNKNOWN;
	*id = oid_from_git(&full);
	return ABBREVIATION_UNIQUE;
}

const struct object_store libgit2_objects = {
	.open = open_database,
	.close = close_database,
	.fetch = fetch,
	.expand = expand,
};
