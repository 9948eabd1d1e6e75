#include "selector.h"

bool branch_tip(const struct selector *to, const char *remote, const char *branch, struct oid *tip)
{
	return branch &&
	       repo_ref(to->repo,
			remote ? arena_format(to->arena, "refs/remotes/%s/%s", remote, branch)
			       : arena_format(to->arena, "refs/heads/%s", branch),
			tip);
}

const char *branch_of_ref(const char *ref)
{
	struct span name = span_of(ref);

	return span_eat(&name, SPAN("refs/heads/")) ? name.p : NULL;
}
