/* What was concluded about one commit. */
#ifndef COMMITGATE_OUTCOME_VERDICT_H
#define COMMITGATE_OUTCOME_VERDICT_H

#include "commitgate/commit/declaration.h"
#include "commitgate/repo/walk.h"
#include "commitgate/rules/finding.h"

enum status {
	STATUS_PASSED,
	STATUS_FAILED,
	STATUS_EXEMPT,
	STATUS_WAIVED,
	STATUS_COUNT
};
extern const char *const status_names[];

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
	struct requests requests; /* Only for --sources. */
	struct finding *findings;
	struct evidence *evidence; /* Only for --all. */
	struct declaration *declarations;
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
	const char *override;  /* The reason of an override that turned a rule off, or NULL. */
	struct detail *detail; /* NULL if there is nothing to report, unless all are wanted. */
};

struct verdicts {
	struct verdict **at;
	size_t n, capacity;
};

static inline struct finding *verdict_findings(const struct verdict *verdict)
{
	return verdict->detail ? verdict->detail->findings : NULL;
}

/*
 * The verdict at `index`, in a pass over all of them. A large audit does not fit in the processor's
 * cache, so this asks for the memory that the pass will need next.
 */
static inline struct verdict *verdict_in_turn(const struct verdicts *verdicts, size_t index)
{
	enum {
		STEP = 6,
		LINE = 64
	};
	const struct finding *finding;

	if (index + 2 * (size_t)STEP >= verdicts->n)
		return verdicts->at[index];
	/* A detail lies after its verdict, and a finding's texts and people after the finding. */
	for (size_t offset = 0; offset < 4 * (size_t)LINE; offset += LINE)
		__builtin_prefetch((const char *)verdicts->at[index + 2 * (size_t)STEP] + offset);
	finding = verdict_findings(verdicts->at[index + STEP]);
	for (size_t offset = 0; finding && offset < 6 * (size_t)LINE; offset += LINE)
		__builtin_prefetch((const char *)finding + offset);
	return verdicts->at[index];
}

/* The author of the commit that a finding is about, which may lie behind a squash. */
static inline const struct person *person_at_fault(const struct verdict *verdict,
						   const struct finding *finding)
{
	return finding->source ? finding->source->author : verdict->author;
}

/* The verdict on a commit of a walk that the judge made. */
static inline struct verdict *verdict_at(const struct walk_node *node)
{
	return node->result;
}

#endif
