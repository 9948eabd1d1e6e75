/*
 * Which side supplies each input. A change supplies one only where the trusted side cannot, and is
 * then held to a floor as well, so that it can repair its rules but never escape them.
 */
#include "base_policy.h"
#include "commitgate/base/path.h"
#include "load.h"

struct loading {
	struct inputs *inputs;
	struct input_names *names;
	struct base_policy base;
	const struct trust *trust;
	struct input_files trusted;
	const struct input_change *change; /* The one that may supply an input, or NULL. */
	struct input_files proposed;	   /* Its files. */
	struct error *err;
};

static int choose_trusted(struct loading *loading)
{
	struct input_files *files = &loading->trusted;

	files->at_revision = loading->trust->is_gate || loading->names->policy_ref;
	files->revision = loading->trust->revision;
	if (loading->names->policy_ref)
		return repo_resolve(files->repo, loading->names->policy_ref, &files->revision,
				    loading->err);
	if (files->at_revision || files->root || !files->repo)
		return 0;
	/* As git does for the mailmap, a bare repository reads from HEAD. */
	files->at_revision = repo_ref(files->repo, "HEAD", &files->revision);
	if (!files->at_revision && repo_default_branch(files->repo, NULL))
		files->at_revision = repo_ref(files->repo,
					      arena_format(files->arena, "refs/heads/%s",
							   repo_default_branch(files->repo, NULL)),
					      &files->revision);
	return 0;
}

/* With --policy-ref, a change matters only if it is to the branch that this names. */
static bool reaches_trusted(const struct loading *loading, const struct input_change *change)
{
	return !loading->names->policy_ref || oid_equal(&change->old, &loading->trusted.revision);
}

static struct input_files files_after(const struct loading *loading,
				      const struct input_change *change)
{
	struct input_files files = loading->trusted;

	files.revision = change->tip;
	if (change->is_merged && !loading->names->policy_ref)
		files.merged_into = loading->trusted.revision;
	return files;
}

static void choose_change(struct loading *loading)
{
	VEC_EACH(change, loading->trust->changes)
		if (reaches_trusted(loading, change) &&
		    (!loading->change || (change->may_be_next && !loading->change->may_be_next)))
			loading->change = change;
	if (loading->change)
		loading->proposed = files_after(loading, loading->change);
}

static int load_gate_policy(const struct loading *loading, struct inputs *inputs,
			    struct input_files *files, struct error *err)
{
	int found = load_policy(inputs, files, loading->names, err);

	if (found >= 0 && loading->trust->is_gate &&
	    load_check_revisions(&inputs->policy, files->repo, err) < 0)
		return -1;
	return found;
}

/* Adds the named policies that `files` can supply, and says whether that is all of them. */
static bool list_available(const struct loading *loading, struct input_files files,
			   struct input_names *available)
{
	struct error ignored;
	struct span unused;

	files.used = NULL;
	VEC_EACH(name, loading->names->policies)
		if (policy_is_builtin(*name) ||
		    input_files_read(&files, input_files_name(&files, *name), POLICY_SIZE_LIMIT,
				     &unused, &ignored))
			VEC_PUSH(available->policies, *name);
	return available->policies.n == loading->names->policies.n;
}

static bool lacks_named_policy(const struct loading *loading, const struct input_files *files)
{
	struct input_names available = { 0 };
	bool has_all = list_available(loading, *files, &available);

	VEC_RELEASE(available.policies);
	return !has_all;
}

/* The floor is as much of the policy as the trusted side does have, or else `default`. */
static int set_floor(struct loading *loading, bool has_policy, const char *note)
{
	struct inputs *inputs = loading->inputs;
	struct input_files files = loading->trusted,
			   none = { .arena = files.arena, .at_revision = true };
	struct input_names names = *loading->names;
	struct error ignored;
	int found = 0;

	if (inputs->floor)
		return 0;
	inputs->note = note;
	inputs->floor = ARENA_NEW(files.arena, struct inputs);
	names.is_floor = true;
	names.policies.at = NULL;
	names.policies.n = names.policies.capacity = 0;
	if (!has_policy && !list_available(loading, files, &names))
		found = load_policy(inputs->floor, &files, &names, &ignored);
	names.policies.n = 0;
	if (found <= 0)
		found = load_policy(inputs->floor, &none, &names, loading->err);
	VEC_RELEASE(names.policies);
	return found < 0 ? -1 : 0;
}

static int still_unusable(const struct loading *loading, const struct error *problem)
{
	if (problem != loading->err)
		*loading->err = *problem;
	if (!loading->trusted.at_revision || oid_is_zero(&loading->trusted.revision))
		return -1;
	if (loading->change && !loading->err->hint[0])
		error_hint(loading->err, "Only a change that repairs this can be judged.");
	return error_prefix(loading->err, "at %s: ", oid_short(&loading->trusted.revision).text);
}

/* A job may make its own policy file, which neither side then has. */
static int load_untracked_policy(struct loading *loading)
{
	struct input_files disk = loading->trusted;

	disk.at_revision = false;
	loading->inputs->is_proposed = true;
	if (load_gate_policy(loading, loading->inputs, &disk, loading->err) < 0)
		return -1;
	return set_floor(loading, false,
			 "The base has no policy, so the one in the working tree was used, "
			 "together with 'default'.");
}

static int load_proposed_policy(struct loading *loading, const struct error *problem)
{
	struct inputs *inputs = loading->inputs;
	bool is_missing = !problem || lacks_named_policy(loading, &loading->trusted);
	int found;

	if (is_missing && loading->trusted.root && lacks_named_policy(loading, &loading->proposed))
		return load_untracked_policy(loading);
	found = load_gate_policy(loading, inputs, &loading->proposed, loading->err);
	if (found < 0 && !input_is_unusable(loading->err))
		return -1;
	/* With no policy before the change and none that works after it, `default` is all there is.
	 */
	if (found <= 0 && !problem)
		return load_policy(inputs, &loading->trusted, loading->names, loading->err);
	if (found < 0)
		return is_missing ? -1 : still_unusable(loading, problem);
	inputs->is_proposed = true;
	return set_floor(loading, false,
			 is_missing ? "The base has no policy, so the proposed one was used, "
				      "together with 'default'."
				    : "The base's policy is unusable, so the repaired one was "
				      "used, together with 'default'.");
}

static int choose_policy(struct loading *loading)
{
	struct error problem;
	int found = load_gate_policy(loading, loading->inputs, &loading->trusted, &problem);

	if (found < 0 && (!loading->change || !input_is_unusable(&problem)))
		return still_unusable(loading, &problem);
	if (found > 0 || !loading->change)
		return 0;
	return load_proposed_policy(loading, found < 0 ? &problem : NULL);
}

/* A change's own programs never run. Those of a base policy run with the floor. */
static int drop_proposed_programs(const struct loading *loading)
{
	struct inputs *inputs = loading->inputs;

	if (!inputs->is_proposed || !policy_drop_programs(&inputs->policy))
		return 0;
	inputs->note =
		arena_format(loading->trusted.arena, "%s Its programs were not run.", inputs->note);
	if (inputs->files.at_revision)
		return 0;
	error_set(loading->err, "programs-not-allowed",
		  "a policy that is in the work tree but not in git cannot run a program here");
	return error_hint(loading->err, "Commit it, or keep it outside the work tree.");
}

/* The inputs besides the policy. */
static int load_rest(struct inputs *inputs, struct input_files *files,
		     const struct input_names *names, struct error *err)
{
	return load_mailmap(inputs, files, err) < 0 ? -1 : load_baseline(inputs, files, names, err);
}

static int choose_rest(struct loading *loading)
{
	struct inputs *inputs = loading->inputs;
	size_t used = inputs->used.n;
	struct error problem;

	if (loading->change && ((inputs->is_proposed && inputs->files.at_revision) ||
				oid_is_zero(&loading->trusted.revision)))
		return load_rest(inputs, &loading->proposed, loading->names, loading->err);
	if (load_rest(inputs, &loading->trusted, loading->names, &problem) == 0)
		return 0;
	inputs->used.n = used;
	if (!loading->change || !input_is_unusable(&problem))
		return still_unusable(loading, &problem);
	if (load_rest(inputs, &loading->proposed, loading->names, loading->err) < 0)
		return input_is_unusable(loading->err) ? still_unusable(loading, &problem) : -1;
	/* The trusted policy still holds, so the change must not use its repair to excuse itself.
	 */
	inputs->baseline = (struct map){ 0 };
	if (load_mailmap(inputs, &loading->trusted, &problem) < 0 && !input_is_unusable(&problem))
		return still_unusable(loading, &problem);
	return set_floor(loading, true,
			 "The base's mailmap or baseline is unusable and this change repairs it, "
			 "so 'default' applied too.");
}

/* Loads the inputs as the next run would find them, had the change landed. */
static int vet(struct loading *loading, const struct input_change *change)
{
	struct input_files files = files_after(loading, change);
	struct arena *arena = files.arena;
	struct inputs trial = { 0 };
	struct error problem;
	int status = 0;

	/* The change may move the pin of a submodule that holds the base policy. */
	loading->base.files = files;
	if (loading->inputs->files.at_revision)
		status = load_gate_policy(loading, &trial, &files, &problem);
	if (status >= 0)
		status = load_rest(&trial, &files, loading->names, &problem);
	inputs_release(&trial);
	if (status >= 0)
		return 0;
	if (!input_is_unusable(&problem)) {
		*loading->err = problem;
		return -1;
	}
	findings_append(
		&loading->inputs->refusal,
		finding_new(
			arena,
			(struct finding){
				.name = "policy",
				.code = "invalid",
				.message = arena_format(arena, "this change breaks the policy: %s",
							problem.message),
				.fix = arena_format(arena,
						    "%s%sRun 'commitgate policy' to check it.",
						    problem.hint, problem.hint[0] ? " " : ""),
				.repair = REPAIR_CHANGE,
			}));
	return 0;
}

int inputs_load(struct inputs *inputs, struct arena *arena, const struct input_names *names,
		struct repo *repo, const char *root, const struct selection *selection,
		struct error *err)
{
	struct input_names own_names = *names;
	struct loading loading = {
		.inputs = inputs,
		.names = &own_names,
		.trust = &selection->trust,
		.trusted = { .arena = arena,
			     .root = root,
			     .repo = repo,
			     .pending = selection->pending },
		.err = err,
	};

	loading.trusted.outside = ARENA_NEW(arena, struct map);
	loading.trusted.outside->arena = arena;
	if (choose_trusted(&loading) < 0)
		return -1;
	choose_change(&loading);
	loading.base =
		base_policy_find(names->base_policy, &loading.trusted, selection->trust.is_gate);
	inputs->base_name = loading.base.name;
	own_names.base = loading.base.name ? &loading.base : NULL;
	if (choose_policy(&loading) < 0 || drop_proposed_programs(&loading) < 0 ||
	    choose_rest(&loading) < 0)
		return -1;
	VEC_EACH(change, selection->trust.changes)
		if (reaches_trusted(&loading, change) &&
		    (change->may_be_next || names->policy_ref) && vet(&loading, change) < 0)
			return -1;
	inputs->digest = policy_digest(&inputs->policy, arena);
	return 0;
}

void inputs_release(struct inputs *inputs)
{
	if (inputs->floor)
		inputs_release(inputs->floor);
	policy_release(&inputs->policy);
	VEC_RELEASE(inputs->used);
}
