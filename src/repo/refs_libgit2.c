#include "libgit2.h"
#include "ref_store.h"

/* A dangling symbolic ref, such as a stale origin/HEAD, is not found. */
static int follow(const git_reference *ref, struct oid *id)
{
	git_reference *direct = NULL;
	int code = git_reference_resolve(&direct, ref);

	if (code == 0) {
		const git_oid *peeled = git_reference_target_peel(direct);

		*id = oid_from_git(peeled ? peeled : git_reference_target(direct));
	}
	git_reference_free(direct);
	return code;
}

static int find(struct repo *repo, const char *name, struct oid *id, struct error *err)
{
	git_reference *ref = NULL;
	int code = git_reference_lookup(&ref, repo->git, name);

	if (code == 0)
		code = follow(ref, id);
	git_reference_free(ref);
	if (code == 0 || code == GIT_ENOTFOUND || code == GIT_EINVALIDSPEC)
		return code == 0;
	return error_set(err, "read-failed", "%s", libgit2_error());
}

static int list(struct repo *repo, const char *prefix, struct ref_list *refs, struct error *err)
{
	git_reference_iterator *iterator = NULL;
	int code = git_reference_iterator_glob_new(&iterator, repo->git,
						   arena_format(&repo->arena, "%s*", prefix));
	git_reference *ref;

	while (code == 0 && (code = git_reference_next(&ref, iterator)) == 0) {
		struct ref found = {
			.name = arena_copy(&repo->arena, span_of(git_reference_name(ref))).p
		};

		if (follow(ref, &found.commit) == 0)
			VEC_PUSH(*refs, found);
		git_reference_free(ref);
	}
	git_reference_iterator_free(iterator);
	return code == GIT_ITEROVER ? 0 : error_set(err, "read-failed", "%s", libgit2_error());
}

static const char *symbolic_target(struct repo *repo, const char *name)
{
	git_reference *ref = NULL;
	const char *found = NULL;

	if (git_reference_lookup(&ref, repo->git, name) == 0 && git_reference_symbolic_target(ref))
		found = arena_copy(&repo->arena, span_of(git_reference_symbolic_target(ref))).p;
	git_reference_free(ref);
	return found;
}

static const char *upstream(struct repo *repo, const char *name)
{
	const char *found = NULL;
	git_buf target = { 0 };

	if (git_branch_upstream_name(&target, repo->git, name) == 0)
		found = arena_copy(&repo->arena, span_of(target.ptr)).p;
	git_buf_dispose(&target);
	return found;
}

const struct ref_store libgit2_refs = {
	.find = find,
	.list = list,
	.symbolic_target = symbolic_target,
	.upstream = upstream,
};
