#include <errno.h>

#include "commitgate/base/file.h"
#include "libgit2.h"
#include "ref_store.h"

void repo_enter_namespace(struct repo *repo)
{
	struct span rest = span_of(repo_variable(repo, "GIT_NAMESPACE")), part;
	struct buf prefix = { 0 };

	while (span_next(&rest, '/', &part))
		if (part.n)
			buf_format(&prefix, "refs/namespaces/%.*s/", SPAN_ARG(part));
	repo->ref_prefix = buf_finish(&prefix, &repo->arena).p;
}

void repo_forget_refs(struct repo *repo)
{
	repo->ref_folders = (struct map){ .arena = &repo->arena };
}

static const char *stored_name(struct repo *repo, const char *name)
{
	return repo->ref_prefix[0] ? arena_format(&repo->arena, "%s%s", repo->ref_prefix, name)
				   : name;
}

int repo_find_ref(struct repo *repo, const char *name, struct oid *commit, struct error *err)
{
	int found = repo->refs->find(repo, stored_name(repo, name), commit, err);

	if (found > 0)
		found = repo_peel(repo, commit, err);
	return found < 0 ? error_prefix(err, "cannot read %s: ", name) : found;
}

bool repo_ref(struct repo *repo, const char *name, struct oid *commit)
{
	struct error ignored;

	return repo_find_ref(repo, name, commit, &ignored) > 0;
}

const char *repo_symbolic_ref(struct repo *repo, const char *name)
{
	struct span target = span_of(repo->refs->symbolic_target(repo, stored_name(repo, name)));

	span_eat(&target, span_of(repo->ref_prefix));
	return target.p;
}

const char *repo_upstream(struct repo *repo, const char *branch)
{
	return repo->refs->upstream(repo, arena_format(&repo->arena, "refs/heads/%s", branch));
}

struct folder_check {
	struct arena *arena;
	const char *path;
	int *error;
};

/* Git and libgit2 both list a folder of loose refs that they cannot open as empty. */
static void check_folder(const char *name, void *context)
{
	struct folder_check check = *(const struct folder_check *)context;

	check.path = path_join(check.arena, check.path, name);
	if (os_kind(check.path) == FILE_DIRECTORY &&
	    os_list(check.path, check_folder, &check) < 0 && errno != ENOENT)
		*check.error = errno;
}

static int list_stored(struct repo *repo, const char *prefix, struct arena *scratch,
		       struct ref_list *stored, struct error *err)
{
	int error = 0;

	check_folder(path_directory(scratch, arena_format(scratch, "%s*", prefix)),
		     &(struct folder_check){ scratch, repo->common_dir, &error });
	if (error)
		return error_set(err, "read-failed", "%s", strerror(error));
	return repo->refs->list(repo, prefix, stored, err);
}

static int compare_refs(const void *a, const void *b)
{
	return strcmp(((const struct ref *)a)->name, ((const struct ref *)b)->name);
}

/* NULL for a glob that is just `prefix` and a star, which is most, and needs no libgit2. */
static git_pathspec *compile_glob(const char *glob, const char *prefix)
{
	git_strarray patterns = { .strings = (char **)&glob, .count = 1 };
	git_pathspec *compiled = NULL;

	if (!strcmp(glob + strlen(prefix), "*"))
		return NULL;
	libgit2_start();
	git_pathspec_new(&compiled, &patterns);
	return memory_check(compiled);
}

int repo_refs(struct repo *repo, const char *glob, struct ref_list *refs, struct error *err)
{
	struct arena scratch = { 0 };
	const char *prefix = arena_copy(&scratch, (struct span){ glob, strcspn(glob, "*?[") }).p;
	git_pathspec *filter = compile_glob(glob, prefix);
	struct ref_list stored = { 0 };
	int status = list_stored(repo, stored_name(repo, prefix), &scratch, &stored, err);
	struct error ignored;

	VEC_EACH(ref, stored) {
		ref->name += strlen(repo->ref_prefix);
		if ((!filter ||
		     git_pathspec_matches_path(filter, GIT_PATHSPEC_USE_CASE, ref->name)) &&
		    repo_peel(repo, &ref->commit, &ignored) > 0)
			VEC_PUSH(*refs, *ref);
	}
	VEC_SORT(*refs, compare_refs);
	git_pathspec_free(filter);
	VEC_RELEASE(stored);
	arena_release(&scratch);
	return status < 0 ? error_prefix(err, "cannot list %s: ", glob) : 0;
}

int repo_ref_tips(struct repo *repo, const char *glob, struct oid_list *tips, struct error *err)
{
	struct ref_list refs = { 0 };
	int status = repo_refs(repo, glob, &refs, err);

	VEC_EACH(ref, refs)
		VEC_PUSH(*tips, ref->commit);
	VEC_RELEASE(refs);
	return status;
}
