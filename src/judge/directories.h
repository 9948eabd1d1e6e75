/* Answers a rule's question about directories, for each thing that can be judged. */
#ifndef COMMITGATE_JUDGE_DIRECTORIES_H
#define COMMITGATE_JUDGE_DIRECTORIES_H

#include "commitgate/repo/pending.h"
#include "commitgate/repo/reader.h"
#include "commitgate/rules/rule.h"

/* Each returns as `subdirectories` in struct rule_queries does, and `arena` holds the names. */
int directories_of_commit(struct reader *reader, const struct commit_header *header,
			  struct span directory, struct arena *arena, struct paths *names,
			  struct error *err);
/* Those of HEAD. A directory that the commit will add shows in its changed paths. */
int directories_of_pending(const struct pending *pending, struct span directory,
			   struct arena *arena, struct paths *names, struct error *err);

#endif
