/* Whether a proposed change leaves the trusted inputs usable. */
#include "commitgate/inputs/inputs.h"

int inputs_vet(const struct inputs *inputs, const struct input_names *names,
	       const struct selection *selection, const struct oid_list *boundary,
	       struct finding **finding, struct error *err)
{
	struct arena *arena = inputs->files.arena;
	struct repo *repo = inputs->files.repo;
	struct oid base = selection->base;
	struct error problem, earlier;

	if (!selection->has_base || !selection->has_proposed ||
	    inputs_try_policy(inputs, names, &selection->proposed, &problem) == 0)
		return 0;
	if (strcmp(problem.code, "invalid-policy") != 0 && strcmp(problem.code, "too-large") != 0) {
		*err = problem;
		return -1;
	}
	/* A branch that left the base while the policy was broken, or absent, has not broken it. */
	VEC_EACH(start, *boundary)
		if (inputs_try_policy(inputs, names, start, &earlier) < 0 &&
		    !strcmp(earlier.message, problem.message) &&
		    range_reaches(repo, &(struct oid_list){ .at = &base, .n = 1 }, start,
				  &earlier) > 0)
			return 0;
	*finding = finding_new(
		arena,
		(struct finding){
			.name = "policy",
			.code = "invalid",
			.message = arena_format(arena, "this change breaks the policy: %s",
						problem.message),
			.fix = arena_format(arena, "%s%sRun 'commitgate policy' to check it.",
					    problem.hint, problem.hint[0] ? " " : ""),
		});
	return 0;
}
