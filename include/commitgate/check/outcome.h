/* The result of a run: everything that a report can say. */
#ifndef COMMITGATE_CHECK_OUTCOME_H
#define COMMITGATE_CHECK_OUTCOME_H

#include "commitgate/base/version.h"
#include "commitgate/check/inputs.h"

enum status {
	STATUS_PASSED,
	STATUS_FAILED,
	STATUS_EXEMPT,
	STATUS_WAIVED,
	STATUS_COUNT
};
extern const char *const status_names[];

/* The values are the exit codes. */
enum result {
	RESULT_PASS,
	RESULT_FAIL,
	RESULT_ERROR
};
extern const char *const result_names[];

/* Titles are kept up to this many bytes. */
enum {
	LONGEST_TITLE = 1024
};

struct person {
	struct identity written, mapped;
	struct tally *tally; /* For totals.c. */
};

/* What --sources found behind a squash. */
struct sources {
	const char *ref;
	size_t count;
	struct oid_list unsigned_commits;
	bool signed_at_source; /* The squash is unsigned, but all of its sources were signed. */
};

/* The part of a verdict that most commits of a large audit can do without. */
struct detail {
	struct span title;
	struct span request; /* The pull request that this is a squash of, or empty. */
	struct finding *findings;
	struct consent *offers;
	struct sources *sources;
};

struct verdict {
	struct oid id;	/* Zero for a message that is not yet a commit. */
	uint8_t kind;	/* An `enum commit_kind`. */
	uint8_t status; /* An `enum status`. */
	bool is_fixup;
	int64_t time;
	struct person *author;
	const char *tags;      /* In an audit: folded, each followed by a newline. */
	const char *reason;    /* Why it is exempt or waived. */
	struct detail *detail; /* NULL if there is nothing to report, unless all are wanted. */
};

struct verdicts {
	struct verdict **at;
	size_t n, capacity;
};

struct tally {
	const char *name, *email;
	size_t commits, by_status[STATUS_COUNT];
	size_t errors, warnings; /* Open findings. */
	size_t excused;		 /* Waived or baselined findings. */
};

enum grouping {
	BY_RULE,
	BY_AUTHOR,
	BY_KIND,
	BY_TAG,
	BY_MONTH,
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
	const char *digest;
	const char *commit_url; /* A commit's page on the forge, but for its id; or NULL. */

	struct verdicts verdicts; /* Newest first. */
	struct finding *findings; /* About the range or the pull request. */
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
	} sources;

	enum result result;
	struct error error;
};

void outcome_release(struct outcome *outcome);
/* Appends a list of findings about the range. */
void outcome_add_findings(struct outcome *outcome, struct finding *findings);
/* Sets each status, the summary and the result from the findings as they now stand. */
void outcome_settle(struct outcome *outcome);
/* Whether the finding is open and severe enough to fail the run. */
bool outcome_fails_on(const struct outcome *outcome, const struct finding *finding);

void tally_add_findings(struct tally *tally, const struct finding *findings);
void tally_add_finding(struct tally *tally, const struct finding *finding);
void tally_add_verdict(struct tally *tally, const struct verdict *verdict);

static inline struct finding *verdict_findings(const struct verdict *verdict)
{
	return verdict->detail ? verdict->detail->findings : NULL;
}

static inline bool finding_is_excused(const struct finding *finding)
{
	return finding->state == FINDING_WAIVED || finding->state == FINDING_BASELINED;
}

void findings_append(struct finding **list, struct finding *more);
/* A finding that no rule made. It is an error until the caller says otherwise. */
struct finding *finding_new(struct arena *arena, const char *name, const char *code,
			    const char *message, const char *fix);

#endif
