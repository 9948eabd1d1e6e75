#include "load.h"

#include "base_policy.h"
#include "commitgate/base/path.h"

static const char *locate(void *self, const char *from, const char *path, struct error *err)
{
	return input_files_locate(self, from, path, err);
}

static int read_named(void *self, const char *name, struct span *content, struct error *err)
{
	return input_files_read(self, name, POLICY_SIZE_LIMIT, content, err);
}

static int add_policies(struct policy *policy, struct input_files *files,
			const struct input_names *names, struct error *err)
{
	struct policy_files access = { .locate = locate, .read = read_named, .self = files };
	const char *own = NULL;
	int found = names->policies.n ? 1 : input_files_find_policy(files, &own, err);
	bool uses_default = names->adds_default || (!found && !names->base);

	if (found < 0 || (uses_default && policy_add(policy, "default", &access, err) < 0) ||
	    (names->base && base_policy_add(names->base, policy, files->used, err) < 0) ||
	    (own && policy_add(policy, own, &access, err) < 0))
		return -1;
	VEC_EACH(name, names->policies)
		if (policy_add(policy,
			       policy_is_builtin(*name) ? *name : input_files_name(files, *name),
			       &access, err) < 0)
			return -1;
	if (policy_finish(policy, err) < 0 ||
	    (!names->allow_programs && policy_refuse_programs(policy, err) < 0))
		return -1;
	return found;
}

int load_policy(struct inputs *inputs, struct input_files *files, const struct input_names *names,
		struct error *err)
{
	policy_release(&inputs->policy);
	inputs->used.n = 0;
	files->used = &inputs->used;
	inputs->files = *files;
	return add_policies(&inputs->policy, files, names, err);
}

int load_mailmap(struct inputs *inputs, struct input_files *files, struct error *err)
{
	struct span text = NO_SPAN;
	const char *problem;

	files->used = &inputs->used;
	if (input_files_read(files, ".mailmap", POLICY_SIZE_LIMIT, &text, err) < 0)
		return -1;
	if ((problem = policy_mailmap_problem(text)))
		return error_set(err, "invalid-policy", ".mailmap %s", problem);
	inputs->mailmap = (struct mailmap){ 0 };
	policy_add_mailmaps(&inputs->policy, &inputs->mailmap, files->arena);
	mailmap_parse(&inputs->mailmap, files->arena, text);
	return 0;
}

static int load_baseline(struct inputs *inputs, struct input_files *files,
			 const struct input_names *names, struct error *err)
{
	const char *name;
	struct span text;
	int found;

	inputs->baseline = (struct map){ .arena = files->arena };
	if (!names->baseline)
		return 0;
	name = input_files_name(files, names->baseline);
	files->used = &inputs->used;
	if ((found = input_files_read(files, name, BASELINE_SIZE_LIMIT, &text, err)) < 0)
		return -1;
	if (found)
		return baseline_parse(&inputs->baseline, NULL, text, names->baseline, err);
	error_set(err, "invalid-baseline", "there is no baseline '%s'%s", names->baseline,
		  files->at_revision && !path_is_absolute(name)
			  ? " in the revision that the policy comes from"
			  : "");
	return error_hint(err, "'commitgate audit --write-baseline FILE' writes one.");
}

int load_rest(struct inputs *inputs, struct input_files *files, const struct input_names *names,
	      struct error *err)
{
	return load_mailmap(inputs, files, err) < 0 ? -1 : load_baseline(inputs, files, names, err);
}

void inputs_release(struct inputs *inputs)
{
	if (inputs->floor)
		inputs_release(inputs->floor);
	policy_release(&inputs->policy);
	VEC_RELEASE(inputs->used);
}
