/* What this run knew without being told, and an advised command has to be told. */
#include "commitgate/base/file.h"
#include "commitgate/base/path.h"
#include "private.h"

enum {
	LARGEST_COMPARED = 4 * MEBIBYTE
};

static bool was_given(const struct adviser *adviser, const char *name)
{
	VEC_EACH(flag, adviser->options->flags)
		if (!strcmp(flag->name, name))
			return true;
	return false;
}

static bool depends_on_branch(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (override->when.branch.n)
			return true;
	return false;
}

/* The mailmap is left out: it changes often, and an old one costs at most a second sign-off. */
static bool tip_has_other_policy(const struct adviser *adviser, const struct oid *tip)
{
	struct input_files files = { .arena = adviser->arena,
				     .repo = adviser->repo,
				     .at_revision = true,
				     .revision = *tip };

	VEC_EACH(used, adviser->outcome->inputs->used) {
		struct error ignored;
		struct span content;
		int found;

		if (path_is_absolute(used->name) || !strcmp(used->name, ".mailmap"))
			continue;
		found = input_files_read(&files, used->name, LARGEST_COMPARED, &content, &ignored);
		if (!found || (found > 0 && !span_equal(content, used->content)))
			return true;
	}
	return false;
}

void terms_find(struct adviser *adviser, const struct proposal *proposal)
{
	const struct inputs *inputs = adviser->outcome->inputs;
	const struct trust *trust = &adviser->outcome->selection->trust;

	if (proposal->target && depends_on_branch(&inputs->policy) && !was_given(adviser, "branch"))
		adviser->target = proposal->target;
	if (trust->is_gate && !oid_is_zero(&trust->revision) && !inputs->is_proposed &&
	    !was_given(adviser, "policy-ref") && tip_has_other_policy(adviser, &proposal->tip))
		adviser->policy_ref =
			arena_format(adviser->arena, "%s", oid_short(&trust->revision).text);
}

void terms_explain(const struct adviser *adviser)
{
	if (!adviser->policy_ref)
		return;
	advise(adviser,
	       arena_format(
		       adviser->arena,
		       "The policy on your branch is not the one that judged it. That one is in "
		       "commit %s, so fetch from the project if you lack that commit.",
		       adviser->policy_ref),
	       NULL);
}
