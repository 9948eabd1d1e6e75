/* The result of a run: everything that a report can say. */
#ifndef COMMITGATE_OUTCOME_OUTCOME_H
#define COMMITGATE_OUTCOME_OUTCOME_H

#include "commitgate/base/version.h"
#include "commitgate/inputs/inputs.h"
#include "commitgate/outcome/changes.h"
#include "commitgate/outcome/origin.h"
#include "commitgate/outcome/verdict.h"

/* The values are the exit codes. */
enum result {
	RESULT_PASS,
	RESULT_FAIL,
	RESULT_ERROR
};
extern const char *const result_names[];

struct tally {
	const char *name, *email;
	size_t commits, by_status[STATUS_COUNT];
	size_t errors, warnings; /* Open findings. */
	size_t excused;		 /* Waived or baselined findings. */
	size_t remediated;
	size_t row; /* For a person: which row of the totals by author is theirs. */
};

enum grouping {
	BY_RULE,
	BY_AUTHOR,
	BY_KIND,
	BY_TAG,
	BY_MONTH,
	BY_OVERRIDE,
	GROUPING_COUNT
};
extern const char *const grouping_names[];

struct tallies {
	struct tally *at;
	size_t n;
};

struct advice {
	const char *text;
	const char *command; /* Safe to paste, or NULL. */
};

/* Zero is empty. The arena owns all that the outcome points to. */
struct outcome {
	struct arena *arena;
	const struct selection *selection;
	const struct inputs *inputs;
	bool strict;

	struct repository repository;
	struct request request;
	const struct parts *parts; /* Set in the sum of several repositories' audits. */

	struct verdicts verdicts; /* Newest first. */
	struct finding *findings; /* About the range or the pull request. */
	/* The graph of the commits, with verdict_at(); empty if they took several walks. */
	struct walk walk;
	const struct cutoff
		*cutoffs; /* Where the policy's `before` conditions end in this range. */
	const struct changes *changes; /* NULL unless `fix` has changed something. */
	VEC(struct advice) advice;
	VEC(const char *) notes;
	struct tally summary;

	/* Audits only. */
	struct tallies totals[GROUPING_COUNT];
	enum {
		ANCESTRY_UNKNOWN,
		BASE_IS_ANCESTOR,
		BASE_IS_NOT_ANCESTOR
	} ancestry;
	struct {
		bool wanted;
		size_t squashes, without_ref, hiding_unsigned, signed_at_source;
		size_t unrelated; /* Squashes whose number leads to a ref of other work. */
		size_t with_unjudged_merge; /* One of their sources could not be made again. */
	} sources;
	/* The tips beyond the range from which remediations and records were read. */
	struct oid_list remediations_from;

	enum result result;
	struct error error;
};

void outcome_release(struct outcome *outcome);
/* Appends a list of findings about the range. */
void outcome_add_findings(struct outcome *outcome, struct finding *findings);
/* Leaves only the error. A run that did not finish has no verdicts: a part might pass for all. */
void outcome_fail(struct outcome *outcome, const struct error *err);
/* Sets each status, the summary and the result from the findings as they now stand. */
void outcome_settle(struct outcome *outcome);
/* Whether the finding is open and severe enough to fail the run. */
bool outcome_fails_on(const struct outcome *outcome, const struct finding *finding);

void tally_add_findings(struct tally *tally, const struct finding *findings);
void tally_add_finding(struct tally *tally, const struct finding *finding);
void tally_add_verdict(struct tally *tally, const struct verdict *verdict);

#endif
