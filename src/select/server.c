/* Which branch is a server's default one, before a push and after it. */
#include "branches.h"
#include "commitgate/base/file.h"

#define SET_HEAD_HINT                                                                              \
	"On the server, run 'git symbolic-ref HEAD refs/heads/NAME' with the name of the "         \
	"default branch."

/* The names of branches. An entry's count is 1, or 0 once the push has deleted the branch. */
static int list_branches(const struct selector *to, struct map *names)
{
	struct ref_list refs = { 0 };
	int status = repo_refs(to->repo, "refs/heads/*", &refs, to->err);

	*names = (struct map){ .arena = to->arena };
	VEC_EACH(ref, refs)
		map_put(names, span_of(branch_of_ref(ref->name)))->count = 1;
	VEC_RELEASE(refs);
	return status;
}

/*
 * False if there are several branches, and nothing shows which it is. It is NULL if there is none,
 * or in a namespace that has no need to guess.
 */
static bool pick_default(const struct selector *to, const struct map *names, const char **picked)
{
	const char *usual[] = { repo_current_branch(to->repo), "main", "master", "trunk",
				config_get(repo_config(to->repo), "init.defaultbranch") };
	size_t count = 0;

	for (size_t i = 0; i < COUNT_OF(usual); i++) {
		const struct map_entry *entry =
			usual[i] ? map_find(names, span_of(usual[i])) : NULL;

		*picked = usual[i];
		if (entry && entry->count)
			return true;
	}
	*picked = NULL;
	if (to->selection->receiver.has_outer_default)
		return true;
	VEC_EACH(entry, *names)
		if (entry->count)
			*picked = ++count == 1 ? entry->key.p : NULL;
	return count < 2;
}

/* 1 if it is clear which is the default branch, or that there is none yet; 0 if not; or -1. */
static int find_default(const struct selector *to)
{
	struct receiver *receiver = &to->selection->receiver;
	struct map names;
	int found;

	receiver->default_branch = repo_current_branch(to->repo);
	if ((found = branch_tip(to, NULL, receiver->default_branch, &receiver->default_tip)))
		return found;
	if (list_branches(to, &names) < 0)
		return -1;
	if (!pick_default(to, &names, &receiver->default_branch))
		return 0;
	return branch_tip(to, NULL, receiver->default_branch, &receiver->default_tip) < 0 ? -1 : 1;
}

/* A namespace that has no default branch keeps the tip of the repository around it. */
static int find_default_inside(const struct selector *to, int is_clear_outside)
{
	struct receiver *receiver = &to->selection->receiver;
	int is_clear;

	receiver->has_outer_default = !oid_is_zero(&receiver->default_tip);
	repo_enter_namespace(to->repo);
	is_clear = find_default(to);
	return is_clear > 0 && !receiver->default_branch ? is_clear_outside : is_clear;
}

int server_find_default(const struct selector *to)
{
	int is_clear;

	to->selection->receiver.is_here = true;
	is_clear = find_default(to);
	if (is_clear >= 0 && environment("GIT_NAMESPACE"))
		is_clear = find_default_inside(to, is_clear);
	if (is_clear)
		return is_clear < 0 ? -1 : 0;
	error_set(to->err, "no-range",
		  "HEAD names no branch here, so it is not clear whose policy to trust");
	return error_hint(to->err, SET_HEAD_HINT);
}

static bool deletes_default(const struct selection *selection)
{
	VEC_EACH(ref, selection->trust.refs)
		if (receiver_calls_default(&selection->receiver, branch_of_ref(ref->name)))
			return true;
	return false;
}

static int lock_out(const struct selector *to, const char *why)
{
	struct error *lockout = ARENA_NEW(to->arena, struct error);

	error_fill(lockout, "invalid-policy", "%s", why);
	error_fill_hint(lockout, SET_HEAD_HINT);
	to->selection->trust.lockout = lockout;
	return 0;
}

int server_find_next_default(const struct selector *to)
{
	struct receiver *receiver = &to->selection->receiver;
	struct map names;

	receiver->next_default = receiver->default_branch;
	if (deletes_default(to->selection))
		return lock_out(to, arena_format(to->arena, "it deletes '%s', the default branch",
						 receiver->default_branch));
	if (receiver_calls_default(receiver, repo_current_branch(to->repo)))
		return 0;
	if (list_branches(to, &names) < 0)
		return -1;
	VEC_EACH(ref, to->selection->trust.refs) {
		const char *branch = branch_of_ref(ref->name);

		if (branch)
			map_put(&names, span_of(branch))->count = oid_is_zero(&ref->tip) ? 0 : 1;
	}
	if (pick_default(to, &names, &receiver->next_default))
		return 0;
	return lock_out(to, "HEAD names no branch here, so after this push it would not be clear "
			    "whose policy to trust");
}
