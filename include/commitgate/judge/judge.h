/* Runs a policy's rules on one commit, message or branch. */
#ifndef COMMITGATE_JUDGE_JUDGE_H
#define COMMITGATE_JUDGE_JUDGE_H

#include "commitgate/outcome/outcome.h"

/* What all the judges of a run share. None of it changes while they work. */
struct criteria {
	const struct policy *policy;
	const struct mailmap *mailmap;
	enum context context;
	const char *branch;		   /* For `when: branch`, or NULL. */
	const struct selection *selection; /* NULL if there is none. */
	const struct proposal *proposal;   /* The one that holds the commits, or NULL. */
	const struct cutoff *cutoffs;	   /* For `when: before`: one for each override, or NULL. */
	struct identity user;		   /* See `struct rule_run`. */
	bool keeps_evidence;
	const struct setting *only; /* If set, other rules are left out. */
};

/* Where a `before` condition stops holding. */
struct cutoff {
	bool by_date;
	int64_t date;
	struct map later; /* The commits of the range that are not ancestors of the named one. */
};

/* One thread's working state. Set `criteria` and `queries`, and leave the rest zero. */
struct judge {
	const struct criteria *criteria;
	const struct rule_queries *queries;
	void *queried;
	struct arena keep;    /* Holds the findings, which outlive the judge if this is adopted. */
	struct arena scratch; /* The caller resets this between commits. */
	struct map combinations, memo;
};

struct judgement {
	struct finding *findings;
	struct evidence *evidence;
	const char *exemption; /* Why no rule applied, or NULL if one did. */
	const char *override;  /* The reason of an override that turned a rule off, or NULL. */
};

/* The criteria of this outcome's run, for commits that are going to `branch`. */
struct criteria criteria_of(const struct outcome *outcome, const char *branch);

/* `id` is NULL for a message that is not yet a commit. */
int judge_commit(struct judge *judge, const struct commit *commit, const struct oid *id,
		 struct judgement *result, struct error *err);
/* Judges a pull request's text, given as a commit, by the `pull-request` rules. */
int judge_pull_request(struct judge *judge, const struct commit *text, struct judgement *result,
		       struct error *err);
/* `tip` decides which overrides apply. `label`, if set, starts each message. */
int judge_branch(struct judge *judge, const struct branch *branch, const struct commit *tip,
		 const char *label, struct judgement *result, struct error *err);
/* Frees the scratch memory, and hands the findings to `owner`. */
void judge_finish(struct judge *judge, struct arena *owner);

/* For text that has no repository behind it: nothing is known of its paths. */
extern const struct rule_queries no_repository;

#endif
