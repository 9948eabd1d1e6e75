/* The parts of judge_selection(), in the order in which it takes them. */
#ifndef COMMITGATE_JUDGE_STEPS_H
#define COMMITGATE_JUDGE_STEPS_H

#include "commitgate/judge/selection.h"

/* before.c: works out the policy's `before` conditions for a range. */
int cutoffs_find(struct criteria *criteria, struct repo *repo, const struct range *range,
		 struct arena *arena, struct error *err);

/* commits.c: the verdict on a message that is not yet a commit. NULL on error. */
struct verdict *pass_message(const struct criteria *criteria, const struct commit *message,
			     const struct rule_queries *queries, void *queried, struct arena *arena,
			     struct error *err);
/* message.c: judges the selection's message. */
int message_judge(struct outcome *outcome, struct error *err);

/* branch.c: the rules that are about a whole branch. `pass` has walked the selection. */
int branches_judge(struct outcome *outcome, struct repo *repo, const struct pass *pass,
		   struct error *err);

/* pull_request.c: the rules about a pull request's title and description. */
int pull_request_judge(struct outcome *outcome, struct repo *repo, const struct criteria *criteria,
		       struct error *err);

#endif
