/* The steps of the pipeline, in the order in which check.c takes them. */
#ifndef COMMITGATE_CHECK_STEPS_H
#define COMMITGATE_CHECK_STEPS_H

#include "commitgate/check/check.h"

/* pass.c: one walk of a range, with a verdict on each commit. */
struct pass {
	struct court court;
	unsigned jobs;
	bool keep_all;	    /* Give every verdict its detail. */
	bool keep_requests; /* Give it to every squash. */
	bool skip_rules;
	void (*progress)(size_t count);

	struct walk walk; /* Each node's result is its verdict. Release it when done. */
};

int pass_run(struct pass *pass, struct repo *repo, const struct range *range, struct arena *arena,
	     struct error *err);
/* The verdict on a message that is not yet a commit. NULL on error. */
struct verdict *pass_message(const struct court *court, const struct commit *message,
			     const struct rule_host *host, void *host_self, struct arena *arena,
			     struct error *err);

/* eras.c: works out the policy's `before` conditions for a range. */
int eras_find(struct court *court, struct repo *repo, const struct range *range,
	      struct arena *arena, struct error *err);

/* proposal.c: the rules that are about a whole branch or pull request. */
bool proposal_has_branch_rules(const struct policy *policy);
int proposal_judge_branch(struct outcome *outcome, struct repo *repo, const struct pass *pass,
			  const struct proposal *proposal, struct error *err);
int proposal_judge_text(struct outcome *outcome, const struct court *court, struct error *err);
/* Makes a finding of a change that leaves the policy invalid. `boundary` is where it branched. */
int proposal_judge_policy(struct outcome *outcome, struct repo *repo,
			  const struct input_names *names, const struct oid_list *boundary,
			  struct error *err);

/* remedies.c: settles the findings of `verdicts` that a remediation in `offering` covers. */
void remedies_apply(const struct verdicts *verdicts, const struct verdicts *offering,
		    struct arena *owner);

/* sources.c: judges the commits behind each squash. */
int sources_judge(struct outcome *outcome, struct repo *repo, const struct court *court,
		  unsigned jobs, struct error *err);

/* waivers.c */
int waivers_apply(struct outcome *outcome, struct repo *repo, struct error *err);

/* baseline.c */
int baseline_apply(struct outcome *outcome, struct span text, const char *name, struct error *err);
int baseline_write(struct outcome *outcome, const char *path, struct error *err);

/* totals.c */
void totals_count(struct outcome *outcome);

/* advice.c: commands that repair the failed commits, where one is safe. `walk` may be NULL. */
void advice_give(struct outcome *outcome, struct repo *repo, const struct walk *walk);

#endif
