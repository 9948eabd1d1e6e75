/* Judges all that a selection holds, and records the verdicts in an outcome. */
#ifndef COMMITGATE_JUDGE_SELECTION_H
#define COMMITGATE_JUDGE_SELECTION_H

#include "commitgate/judge/judge.h"

enum {
	PROGRESS_STEP = 8192
};

struct judge_options {
	unsigned jobs;
	bool keep_all;		    /* Give every verdict its detail. */
	bool keep_requests;	    /* The same, with the requests that each is tied to. */
	const struct setting *only; /* If set, other rules are left out. */
	const struct map *drafts;   /* If set: from ids to a `struct commit` to judge instead. */
	/* If set, is told how many commits have been judged, at each step and on any thread; then
	 * 0. */
	void (*progress)(size_t count);
};

/* Judges `outcome->selection` by `outcome->inputs`. A message needs no `repo`. */
int judge_selection(struct outcome *outcome, struct repo *repo, const struct judge_options *options,
		    struct error *err);

/* Takes over what fails in `floor`, the same selection under other inputs. Apply excuses first. */
void floor_add_failures(struct outcome *outcome, const struct outcome *floor);

/* One walk of a range, with a verdict on each commit. */
struct pass {
	struct criteria criteria;
	struct judge_options options;
	bool skip_rules; /* No rule judges any commit. */
	/* If set, a merge that cannot be made again is no error, but exempt for this reason. */
	const char *unjudged_merge;
	struct walk walk; /* See verdict_at(). Release it when done. */
};

/* The arena owns the verdicts. */
int pass_run(struct pass *pass, struct repo *repo, const struct range *range, struct arena *arena,
	     struct error *err);

#endif
