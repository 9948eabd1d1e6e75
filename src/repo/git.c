#include "commitgate/repo/git.h"

int git_require_success(const struct process *git, struct error *err)
{
	struct span errors = git->errors, why = NO_SPAN;

	if (!git->status)
		return 0;
	span_next_line(&errors, &why);
	return error_set(err, "program-failed", "git exited with %d: %.*s", git->status,
			 SPAN_ARG(why));
}

int git_run(struct arena *arena, const char *const *argv, struct span *output, struct error *err)
{
	struct process git = { .argv = argv };

	if (process_run(&git, arena, err) < 0 || git_require_success(&git, err) < 0)
		return -1;
	*output = git.output;
	return 0;
}

int git_ask(struct arena *arena, const char *const *argv, struct span *output, struct error *err)
{
	struct process git = { .argv = argv };

	if (process_run(&git, arena, err) < 0)
		return -1;
	*output = git.status ? NO_SPAN : git.output;
	return 0;
}
