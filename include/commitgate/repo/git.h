/* Asking git itself, for what only git knows or should do. */
#ifndef COMMITGATE_REPO_GIT_H
#define COMMITGATE_REPO_GIT_H

#include "commitgate/base/process.h"

#define GIT_COMMAND(...) ((const char *const[]){ "git", __VA_ARGS__, NULL })

struct repo;

/*
 * Prepares to run git in this repository, wherever it is. That git cannot fetch, and sees neither
 * replace refs nor grafts. `argv` is borrowed. Any thread may call this.
 */
struct process repo_git(const struct repo *repo, struct arena *arena, const char *const *argv);

/* What git printed, without the final newline. */
const char *git_answer(struct arena *arena, struct span output);
/* Why git gave up, on one line. */
const char *git_complaint(struct arena *arena, const struct process *git);

/* Turns the failure of a git that has run into an error, with the first line that it wrote. */
int git_require_success(const struct process *git, struct error *err);
/* Runs git, which must succeed. */
int git_run(struct arena *arena, const char *const *argv, struct span *output, struct error *err);
/* For questions to which no is an answer: then the output is absent. */
int git_ask(struct arena *arena, const char *const *argv, struct span *output, struct error *err);

#endif
