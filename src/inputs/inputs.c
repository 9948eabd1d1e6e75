/* Finds the trusted side and the changes to it, then chooses the inputs and vets the changes. */
#include "commitgate/inputs/names.h"
#include "loading.h"

/* As git does for the mailmap, a bare repository reads from HEAD. */
static bool find_bare_revision(struct input_files *files)
{
	const char *branch;

	if (repo_ref(files->repo, "HEAD", &files->revision))
		return true;
	branch = repo_default_branch(files->repo, NULL);
	return branch && repo_ref(files->repo, arena_format(files->arena, "refs/heads/%s", branch),
				  &files->revision);
}

static int find_trusted(struct loading *loading)
{
	struct input_files *files = &loading->trusted;
	const char *policy_ref = loading->names.policy_ref;

	files->at_revision = loading->trust->is_gate || policy_ref;
	files->revision = loading->trust->revision;
	if (!files->at_revision && !files->root && files->repo)
		files->at_revision = find_bare_revision(files);
	if (!policy_ref)
		return 0;
	/* A server refuses the push that would give the name a second meaning. */
	if (loading->trust->is_gate && !loading->is_server &&
	    name_require_one_meaning(files->repo, policy_ref, loading->err) < 0)
		return -1;
	return repo_resolve(files->repo, policy_ref, &files->revision, loading->err);
}

/* With --policy-ref, a change matters only if it is to the ref that this names. */
static void add_change(struct loading *loading, struct input_change change)
{
	const char *policy_ref = loading->names.policy_ref;

	if (policy_ref && change.ref && name_may_mean(policy_ref, change.ref)) {
		change.is_merged = false;
		change.may_be_next = true;
	} else if (policy_ref &&
		   !(change.may_be_next && oid_equal(&change.old, &loading->trusted.revision))) {
		return;
	}
	VEC_PUSH(loading->changes, change);
}

static void find_changes(struct loading *loading)
{
	VEC_EACH(change, loading->trust->changes)
		add_change(loading, *change);
	VEC_EACH(change, loading->changes)
		if (!loading->change || (change->may_be_next && !loading->change->may_be_next))
			loading->change = change;
	if (loading->change)
		loading->proposed = vet_files_after(loading, loading->change);
}

int inputs_load(struct inputs *inputs, struct arena *arena, const struct input_names *names,
		struct repo *repo, const char *root, const struct selection *selection,
		struct error *err)
{
	struct loading loading = {
		.inputs = inputs,
		.names = *names,
		.trust = &selection->trust,
		.is_server = selection->receiver.is_here,
		.trusted = { .arena = arena,
			     .root = root,
			     .repo = repo,
			     .pending = selection->pending,
			     .outside = ARENA_NEW(arena, struct map) },
		.err = err,
	};
	int status;

	loading.trusted.outside->arena = arena;
	if (find_trusted(&loading) < 0)
		return -1;
	find_changes(&loading);
	loading.base =
		base_policy_find(names->base_policy, &loading.trusted, selection->trust.is_gate);
	inputs->base_name = loading.base.name;
	loading.names.base = loading.base.name ? &loading.base : NULL;
	status = choose_inputs(&loading) < 0 ? -1 : vet_changes(&loading);
	if (!status)
		inputs->digest = policy_digest(&inputs->policy, arena);
	VEC_RELEASE(loading.changes);
	return status;
}
