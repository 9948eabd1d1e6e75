/* One run, from what was asked for to the report. */
#ifndef COMMITGATE_RUN_RUN_H
#define COMMITGATE_RUN_RUN_H

#include "commitgate/advice/advice.h"
#include "commitgate/dco/dco.h"
#include "commitgate/judge/selection.h"
#include "commitgate/report/report.h"
#include "commitgate/select/select.h"

struct run_options {
	const char *directory; /* Of the repository; NULL for the one that git would find. */
	const char
		*path; /* What reports call it if it is one of several repositories; else NULL. */
	struct entry entry;
	struct input_names inputs;
	struct judge_options judge;
	struct dco_options dco;
	const char *author; /* As --author names a person, or NULL. */
	bool strict, fail_on_empty;
	bool wants_any_file; /* A report must point at a file of the repository. */
	struct advice_options advice;
	const char *write_baseline;
};

/* Each step leaves its result here for the next. It must not move after run_init(). */
struct run {
	const struct run_options *options;
	struct arena arena;
	struct repo *repo; /* NULL until a step needs it. */
	struct selection selection;
	struct inputs inputs;
	struct outcome outcome;
};

/* The options are borrowed. */
void run_init(struct run *run, const struct run_options *options);
void run_release(struct run *run);

/* Takes every step in order. Any error ends up in the outcome, and so in the reports. */
void run_all(struct run *run, const struct report_plan *reports);

/* The same without the reports. Runs that share no repository may be on different threads. */
void run_check(struct run *run);

/* The steps, for commands that need only some of them. */
int run_open_repo(struct run *run, struct error *err);
int run_select(struct run *run, struct error *err);
int run_load_inputs(struct run *run, struct error *err);
int run_judge(struct run *run, struct error *err);
int run_excuse(struct run *run, struct error *err);
int run_total(struct run *run, struct error *err);

/* Fails a settled run in which --author or --fail-on-empty finds no commit to judge. */
int run_require_commits(const struct run *run, struct error *err);
/* describe.c: records the repository, and what was asked for, in the outcome. */
void run_describe(struct run *run);

#endif
