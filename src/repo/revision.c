/*
 * git_revparse_single() parses each commit that it touches, so it fails on a malformed author, and
 * it takes a shallow boundary for a root. It serves only the spellings that are not handled here.
 */
#include "commitgate/repo/reader.h"
#include "private.h"

static int unknown(const struct repo *repo, const char *why, struct error *err)
{
	error_set(err, repo->shallow ? "incomplete-history" : "unknown-revision", "%s%s", why,
		  repo->shallow ? " in this shallow clone" : "");
	return error_hint(
		err, repo->shallow
			     ? DEEPEN_HINT
			     : "Check the spelling, and fetch it if it exists only on the remote.");
}

/* @{push} is the branch of the same name on the remote that a push would go to. */
static const char *push_target(struct repo *repo, struct span branch_name)
{
	const char *branch =
		branch_name.n ? arena_copy(&repo->arena, branch_name).p : repo_current_branch(repo);
	const char *remote;

	if (!branch)
		return "@{push}";
	remote = config_get(repo_config(repo),
			    arena_format(&repo->arena, "branch.%s.pushremote", branch));
	if (!remote)
		remote = config_get(repo_config(repo), "remote.pushdefault");
	if (!remote)
		remote = config_get(repo_config(repo),
				    arena_format(&repo->arena, "branch.%s.remote", branch));
	return arena_format(&repo->arena, "refs/remotes/%s/%s", remote ? remote : "origin", branch);
}

static int resolve_name(struct repo *repo, struct span text, struct oid *id, struct error *err)
{
	const char *name = span_equal(text, SPAN("@")) ? "HEAD" : arena_copy(&repo->arena, text).p;
	git_reference *ref = NULL;
	git_object *object = NULL;
	int status = 0;

	if (span_ends(text, SPAN("@{push}")))
		name = push_target(repo, span_take(text, text.n - SPAN("@{push}").n));
	if (oid_parse(id, text)) {
		if (reader_stat(repo->reader, id, &(struct object){ 0 }, err) == 0)
			status = unknown(repo, "there is no such commit", err);
	} else if (text.n && git_reference_dwim(&ref, repo->git, name) == 0) {
		*id = oid_from_git(git_reference_target(ref));
	} else if (!strcmp(name, "HEAD") && git_repository_head_unborn(repo->git) == 1) {
		status =
			error_set(err, "unknown-revision", "the current branch has no commits yet");
	} else if (reader_expand(repo->reader, text, id) != ABBREVIATION_UNIQUE) {
		int code = git_revparse_single(&object, repo->git, name);

		if (code == 0)
			*id = oid_from_git(git_object_id(object));
		else
			status = unknown(repo,
					 code == GIT_ENOTFOUND ? "there is no such revision"
							       : libgit2_error(),
					 err);
	}
	git_reference_free(ref);
	git_object_free(object);
	return status;
}

static int go_to_parent(struct repo *repo, struct oid *commit, uint64_t number, struct error *err)
{
	struct oid_list parents = { 0 };
	int status = repo_parents(repo, commit, &parents, err);

	if (!status && (!number || number > parents.n))
		status = error_set(err, "unknown-revision", "commit %s has no such parent",
				   oid_short(commit).text);
	else if (!status)
		*commit = parents.at[number - 1];
	VEC_RELEASE(parents);
	return status;
}

/* The final run of ~N, ^N, ^{} and ^{commit}. */
static struct span steps_of(struct span revision)
{
	struct span name = revision;

	while (!span_starts(revision, SPAN(":/"))) {
		struct span before = name;

		while (before.n && ascii_is_digit(before.p[before.n - 1]))
			before.n--;
		if (span_ends(before, SPAN("~")) || span_ends(before, SPAN("^")))
			name.n = before.n - 1;
		else if (span_ends(name, SPAN("^{}")) || span_ends(name, SPAN("^{commit}")))
			name = span_between(name.p, span_find_last_byte(name, '^'));
		else
			break;
	}
	return span_skip(revision, name.n);
}

static int take_steps(struct repo *repo, struct span steps, struct oid *commit, struct error *err)
{
	while (steps.n) {
		bool first_parents = steps.p[0] == '~';
		struct span digits = span_while(span_skip(steps, 1), ascii_is_digit);
		uint64_t number = digits.n ? UINT64_MAX : 1;

		span_to_number(digits, &number);
		steps = span_skip(steps, 1 + digits.n);
		if (span_eat(&steps, SPAN("{}")) || span_eat(&steps, SPAN("{commit}")))
			continue;
		for (; number; number = first_parents ? number - 1 : 0)
			if (go_to_parent(repo, commit, first_parents ? 1 : number, err) < 0)
				return -1;
	}
	return 0;
}

int repo_resolve(struct repo *repo, const char *revision, struct oid *commit, struct error *err)
{
	struct span text = span_of(revision), steps = steps_of(text);
	int status = resolve_name(repo, span_take(text, text.n - steps.n), commit, err);

	if (!status && (status = repo_peel(repo, commit, err)) == 0)
		status = error_set(err, "unknown-revision", "it is not a commit");
	if (status < 0 || take_steps(repo, steps, commit, err) < 0)
		return error_prefix(err, "cannot resolve '%s': ", revision);
	return 0;
}
