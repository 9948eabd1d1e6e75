#include "commitgate/repo/reader.h"
#include "private.h"

static bool ref_commit(struct repo *repo, const git_reference *ref, struct oid *commit)
{
	git_reference *direct = NULL;
	struct error ignored;
	bool found = false;

	/* A dangling symbolic ref, such as a stale origin/HEAD, leads nowhere. */
	if (git_reference_resolve(&direct, ref) == 0) {
		const git_oid *peeled = git_reference_target_peel(direct);

		*commit = oid_from_git(peeled ? peeled : git_reference_target(direct));
		found = repo_peel(repo, commit, &ignored) > 0;
	}
	git_reference_free(direct);
	return found;
}

bool repo_ref(struct repo *repo, const char *name, struct oid *commit)
{
	git_reference *ref = NULL;
	bool found =
		git_reference_lookup(&ref, repo->git, name) == 0 && ref_commit(repo, ref, commit);

	git_reference_free(ref);
	return found;
}

static int compare_refs(const void *a, const void *b)
{
	return strcmp(((const struct ref *)a)->name, ((const struct ref *)b)->name);
}

int repo_refs(struct repo *repo, const char *glob, struct ref_list *refs, struct error *err)
{
	git_reference_iterator *iterator = NULL;
	int code = git_reference_iterator_glob_new(&iterator, repo->git, glob);
	git_reference *ref;

	while (code == 0 && (code = git_reference_next(&ref, iterator)) == 0) {
		struct ref found = {
			.name = arena_copy(&repo->arena, span_of(git_reference_name(ref))).p
		};

		if (ref_commit(repo, ref, &found.commit))
			VEC_PUSH(*refs, found);
		git_reference_free(ref);
	}
	git_reference_iterator_free(iterator);
	if (code != GIT_ITEROVER)
		return error_set(err, "read-failed", "cannot list %s: %s", glob, libgit2_error());
	VEC_SORT(*refs, compare_refs);
	return 0;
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

/* What a symbolic ref points at, if that starts with `prefix`, without the prefix. */
static const char *symbolic_target(struct repo *repo, const char *name, const char *prefix)
{
	git_reference *ref = NULL;
	const char *found = NULL;

	if (git_reference_lookup(&ref, repo->git, name) == 0) {
		struct span target = span_of(git_reference_symbolic_target(ref));

		if (span_eat(&target, span_of(prefix)))
			found = arena_copy(&repo->arena, target).p;
	}
	git_reference_free(ref);
	return found;
}

const char *repo_current_branch(struct repo *repo)
{
	return symbolic_target(repo, "HEAD", "refs/heads/");
}

const char *repo_upstream(struct repo *repo, const char *branch)
{
	const char *found = NULL;
	git_buf name = { 0 };

	if (git_branch_upstream_name(&name, repo->git,
				     arena_format(&repo->arena, "refs/heads/%s", branch)) == 0)
		found = arena_copy(&repo->arena, span_of(name.ptr)).p;
	git_buf_dispose(&name);
	return found;
}

/* `wanted` is a name or a URL, or NULL for any. */
static const char *pick_remote(struct repo *repo, const char *wanted)
{
	VEC_EACH(entry, repo->config) {
		struct span name = span_of(entry->key);

		if (!span_eat(&name, SPAN("remote.")) || !span_ends(name, SPAN(".url")))
			continue;
		name.n -= SPAN(".url").n;
		if (!wanted || span_equal(name, span_of(wanted)) || !strcmp(entry->value, wanted))
			return arena_copy(&repo->arena, name).p;
	}
	return NULL;
}

const char *repo_find_remote(struct repo *repo, const char *name_or_url)
{
	return pick_remote(repo, name_or_url);
}

const char *repo_main_remote(struct repo *repo)
{
	const char *origin = pick_remote(repo, "origin");

	return origin ? origin : pick_remote(repo, NULL);
}

const char *repo_default_branch(struct repo *repo, const char *remote)
{
	struct arena *arena = &repo->arena;
	const char *prefix =
		remote ? arena_format(arena, "refs/remotes/%s/", remote) : "refs/heads/";
	const char *candidates[] = {
		remote ? symbolic_target(repo, arena_format(arena, "%sHEAD", prefix), prefix)
		       : NULL,
		!remote && !repo->work_tree ? repo_current_branch(repo) : NULL,
		"main",
		"master",
		"trunk",
		config_get(repo_config(repo), "init.defaultbranch"),
	};
	struct oid tip;

	for (size_t i = 0; i < COUNT_OF(candidates); i++)
		if (candidates[i] &&
		    repo_ref(repo, arena_format(arena, "%s%s", prefix, candidates[i]), &tip))
			return candidates[i];
	return NULL;
}
