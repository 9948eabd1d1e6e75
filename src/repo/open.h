/* The two ways to open a repository. Each starts from `directory`, and fills in what it learns. */
#ifndef COMMITGATE_REPO_OPEN_H
#define COMMITGATE_REPO_OPEN_H

#include "private.h"

int open_with_libgit2(struct repo *repo, struct error *err);
/* Whether git is sure to see the repository as libgit2 has just seen it. */
bool open_needs_no_git(struct repo *repo);
/* Forgets what open_with_libgit2() learnt, whether or not it succeeded. */
void open_undo_libgit2(struct repo *repo);
/* Whether there is anything that looks like a repository, of whatever format and owner. */
bool open_finds_any(const struct repo *repo);

int open_with_git(struct repo *repo, struct error *err);

int open_refuse_missing(struct error *err);
int open_refuse_owner(struct repo *repo, const char *path, struct error *err);

#endif
