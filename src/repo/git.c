#include "commitgate/repo/git.h"

#include "commitgate/base/buf.h"
#include "private.h"

enum {
	LONGEST_COMPLAINT = 300
};

struct process repo_git(const struct repo *repo, struct arena *arena, const char *const *argv)
{
	return (struct process){ .argv = argv,
				 .env_changes = repo_env_changes(repo, arena, NULL),
				 .directory = repo->directory };
}

const char *git_answer(struct arena *arena, struct span output)
{
	span_eat_end(&output, SPAN("\n"));
	return arena_copy(arena, output).p;
}

const char *git_complaint(struct arena *arena, const struct process *git)
{
	struct span errors = git->errors, word;
	const char *fatal = span_find(errors, SPAN("fatal: "));
	struct buf text = { 0 };

	if (fatal)
		errors = span_between(fatal + strlen("fatal: "), span_end(errors));
	while (text.n < LONGEST_COMPLAINT && span_next_word(&errors, &word))
		buf_join(&text, " ", word);
	return buf_finish(&text, arena).p;
}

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
