/*
 * Which side supplies each input. A change supplies one only where the trusted side cannot, and is
 * then held to a floor as well, so that it can repair its rules but never escape them.
 */
#include "loading.h"

/* Whether `files` can supply a policy that the user named, usable or not. */
static bool has_named(struct input_files files, const char *name)
{
	struct error ignored;
	struct span unused;

	files.used = NULL;
	return policy_is_builtin(name) || input_files_read(&files, input_files_name(&files, name),
							   POLICY_SIZE_LIMIT, &unused, &ignored);
}

static bool lacks_named_policy(const struct loading *loading, const struct input_files *files)
{
	VEC_EACH(name, loading->names.policies)
		if (!has_named(*files, *name))
			return true;
	return false;
}

/* The named policies that the trusted side does have, or with none of those, its own. */
static bool load_partial_floor(const struct loading *loading, struct inputs *floor)
{
	struct input_files files = loading->trusted;
	struct input_names names = { .base = loading->names.base,
				     .allow_programs = loading->names.allow_programs };
	struct error ignored;
	int found;

	VEC_EACH(name, loading->names.policies)
		if (has_named(files, *name))
			VEC_PUSH(names.policies, *name);
	found = load_policy(floor, &files, &names, &ignored);
	VEC_RELEASE(names.policies);
	return found > 0;
}

/* A policy is sound if it only names a tag that a CI job has not fetched, so it still holds. */
static bool load_unfetched_floor(const struct loading *loading, struct inputs *floor)
{
	struct input_files files = loading->trusted;
	struct input_names names = loading->names;
	struct error ignored;

	names.adds_default = true;
	return !loading->is_server && load_policy(floor, &files, &names, &ignored) > 0 &&
	       vet_disable_unknown_revisions(&floor->policy, files.repo);
}

/* The floor is as much of the policy as the trusted side does have, or else `default`. */
static int set_floor(struct loading *loading, const char *note)
{
	struct inputs *inputs = loading->inputs;
	struct input_files trusted = loading->trusted;
	struct input_files none = { .arena = trusted.arena, .at_revision = true };
	struct input_names only_default = { .base = loading->names.base,
					    .allow_programs = loading->names.allow_programs,
					    .adds_default = true };
	struct error ignored;
	bool has_trusted_part;

	if (inputs->floor)
		return 0;
	inputs->note = note;
	inputs->floor = ARENA_NEW(trusted.arena, struct inputs);
	has_trusted_part = lacks_named_policy(loading, &trusted)
				   ? load_partial_floor(loading, inputs->floor)
				   : load_unfetched_floor(loading, inputs->floor);
	if (!has_trusted_part && load_policy(inputs->floor, &none, &only_default, loading->err) < 0)
		return -1;
	if (load_mailmap(inputs->floor, &trusted, &ignored) < 0)
		return load_mailmap(inputs->floor, &none, loading->err);
	return 0;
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

/* Whether a CI job may have put a policy into the working tree before it ran commitgate. */
static bool may_have_job_files(const struct loading *loading)
{
	return loading->trust->is_gate && loading->trusted.root && !loading->names.policy_ref;
}

/* If so, a change must not be able to put a file of the same name in its place. */
static bool job_wrote_policy(const struct loading *loading)
{
	const struct input_files *files = &loading->trusted;
	struct input_files disk = *files;
	struct error ignored;
	const char *own;

	if (!may_have_job_files(loading))
		return false;
	VEC_EACH(name, loading->names.policies)
		if (!policy_is_builtin(*name) &&
		    input_files_is_uncommitted(files, input_files_name(files, *name)))
			return true;
	if (loading->names.policies.n)
		return loading->change && lacks_named_policy(loading, &loading->proposed);
	disk.at_revision = false;
	disk.used = NULL;
	return input_files_find_policy(&disk, &own, &ignored) > 0 &&
	       input_files_is_uncommitted(files, own);
}

/* Of the files that the policy just loaded has led to. */
static bool job_wrote_part(const struct loading *loading)
{
	VEC_EACH(file, loading->inputs->used)
		if (may_have_job_files(loading) &&
		    input_files_is_uncommitted(&loading->trusted, file->name))
			return true;
	return false;
}

static int load_job_policy(struct loading *loading)
{
	struct input_files disk = loading->trusted;

	disk.at_revision = false;
	disk.prefers_revision = true;
	loading->inputs->is_proposed = true;
	if (vet_load_policy(loading, loading->inputs, &disk, loading->err) < 0)
		return -1;
	return set_floor(loading, "The base has no policy, so the one in the working tree was "
				  "used, together with 'default'.");
}

/* For a trusted side that has no policy, or lacks one that is named. */
static int load_first_policy(struct loading *loading)
{
	struct inputs *inputs = loading->inputs;
	int found = vet_load_policy(loading, inputs, &loading->proposed, loading->err);

	if (found < 0 && (!input_is_unusable(loading->err) || loading->names.policies.n))
		return -1;
	/* The change brings none that works, so `default` is all there is. */
	if (found <= 0)
		return load_policy(inputs, &loading->trusted, &loading->names, loading->err);
	if (job_wrote_part(loading))
		return load_job_policy(loading);
	inputs->is_proposed = true;
	return set_floor(loading, "The base has no policy, so the proposed one was used, "
				  "together with 'default'.");
}

static int load_repaired_policy(struct loading *loading, const struct error *problem)
{
	if (vet_load_policy(loading, loading->inputs, &loading->proposed, loading->err) < 0)
		return input_is_unusable(loading->err) ? still_unusable(loading, problem) : -1;
	loading->inputs->is_proposed = true;
	return set_floor(loading, "The base's policy is unusable, so the repaired one was used, "
				  "together with 'default'.");
}

static int choose_policy(struct loading *loading)
{
	struct error problem;
	int found = vet_load_policy(loading, loading->inputs, &loading->trusted, &problem);
	bool is_missing;

	if (found > 0)
		return 0;
	if (found < 0 && (!loading->trust->is_gate || !input_is_unusable(&problem)))
		return still_unusable(loading, &problem);
	is_missing = !found || lacks_named_policy(loading, &loading->trusted);
	if (is_missing && job_wrote_policy(loading))
		return load_job_policy(loading);
	if (!loading->change)
		return found < 0 ? still_unusable(loading, &problem) : 0;
	return is_missing ? load_first_policy(loading) : load_repaired_policy(loading, &problem);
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

static int load_repaired_rest(struct loading *loading, const struct error *problem)
{
	struct inputs *inputs = loading->inputs;
	struct error unrepaired;

	if (load_rest(inputs, &loading->proposed, &loading->names, loading->err) < 0)
		return input_is_unusable(loading->err) ? still_unusable(loading, problem) : -1;
	/* The trusted policy still holds, so the repair must not excuse the change. */
	inputs->baseline = (struct map){ 0 };
	if (load_mailmap(inputs, &loading->trusted, &unrepaired) < 0 &&
	    !input_is_unusable(&unrepaired))
		return still_unusable(loading, &unrepaired);
	return set_floor(loading, "The base's mailmap or baseline is unusable and this change "
				  "repairs it, so 'default' applied too.");
}

static int choose_rest(struct loading *loading)
{
	struct inputs *inputs = loading->inputs;
	bool change_brought_policy = inputs->is_proposed && inputs->files.at_revision;
	size_t used = inputs->used.n;
	struct error problem;

	if (loading->change && (change_brought_policy || oid_is_zero(&loading->trusted.revision)))
		return load_rest(inputs, &loading->proposed, &loading->names, loading->err);
	if (load_rest(inputs, &loading->trusted, &loading->names, &problem) == 0)
		return 0;
	inputs->used.n = used;
	if (!loading->change || !input_is_unusable(&problem))
		return still_unusable(loading, &problem);
	return load_repaired_rest(loading, &problem);
}

int choose_inputs(struct loading *loading)
{
	if (choose_policy(loading) < 0 || drop_proposed_programs(loading) < 0)
		return -1;
	return choose_rest(loading);
}
