/* The parts of dco_apply(). */
#ifndef COMMITGATE_DCO_STEPS_H
#define COMMITGATE_DCO_STEPS_H

#include "commitgate/dco/dco.h"
#include "commitgate/repo/tree.h"
#include "commitgate/rules/signers.h"

/* What every step works with. */
struct dco {
	struct outcome *outcome;
	struct repo *repo;
	unsigned jobs;
	struct arena scratch; /* Lasts until dco_apply() returns. */
	struct error *err;
};

/* Whether a later sign-off could still settle the finding. */
static inline bool awaits_signers(const struct finding *finding)
{
	return finding->signers && !finding->excuse;
}

/* weigh.c */

struct weight {
	/* If set, the declaration does not count. It follows "does not count, as". */
	const char *fault;
	bool is_other_address; /* It counts, as a sign-off under another address would. */
};

/* What a declaration is worth to a commit that it names. */
struct weight declaration_weigh(const struct declaration *declaration,
				const struct signers *signers, struct arena *scratch);

/* settle.c */

/* Declarations, by the commit that each names. Set `by_target.arena`. */
struct declarations {
	struct map by_target;
};

/* `by` is the commit that makes them. All is borrowed. */
void declarations_add(struct declarations *all, const struct declaration *one, struct span target,
		      const struct oid *by);
void declarations_add_list(struct declarations *all, const struct declaration *list,
			   const struct oid *by);
void declarations_add_verdicts(struct declarations *all, const struct verdicts *verdicts);
/*
 * Settles a finding if a declaration that counts names `commit`, or the commit that it was
 * cherry-picked from. If one names it in vain, the finding says why.
 */
int declarations_settle(struct dco *dco, const struct declarations *all, const struct oid *commit,
			struct finding *finding);

/* later.c */

/* Where history beyond the range is read from. */
struct later {
	struct oid_list tips;
	bool is_default; /* Nobody asked for these. */
};

/* One entry for each set of options that open findings have. */
struct waiting {
	const struct signers **at;
	size_t n, capacity;
};

struct found_record {
	struct found_record *next;
	struct declaration declaration; /* It has no target, but stands for each of `ids`. */
	struct span ids;		/* Between spaces. */
};

/* What one commit declares. */
struct found {
	struct oid id;
	struct declaration *remediations;
	struct found_record *records;
};

struct found_list {
	struct found **at;
	size_t n, capacity;
};

int later_find(struct dco *dco, const struct dco_options *options, struct later *later);
/* Adds the declarations that judging did not meet: those beyond the range, and any in records. */
int later_gather(struct dco *dco, const struct later *later, const struct waiting *waiting,
		 struct declarations *all);

/* records.c */

/* One thread's state. Set the first three, and leave the rest zero. */
struct record_reader {
	const struct waiting *waiting;
	struct arena *keep, *scratch;
	struct tree_cache trees;
	struct path_list paths;
};

/* Adds the records that a commit writes to `found`. */
int records_visit(struct record_reader *reader, const struct walk_visit *visit,
		  const struct commit *commit, struct found *found, struct error *err);
void record_reader_release(struct record_reader *reader);
/* Adds what the commits' records declare, as far as a record at one of `tips` still lists it. */
int records_add(struct dco *dco, const struct found_list *commits, const struct oid_list *tips,
		struct declarations *all);

/* squashes.c */

struct squash {
	struct verdict *verdict;
	struct {
		const struct ref *at[MOST_REQUESTS];
		size_t n;
	} heads; /* Of the requests that it may come from. */
};

struct squashes {
	struct squash *at;
	size_t n, capacity;
};

/* Lists those that have a ref, and counts them all in the outcome. */
int squashes_find(struct dco *dco, struct squashes *squashes);

/* sources.c */

struct behind;

/* Judges the commits behind the range's squashes. NULL on error. `dco->scratch` owns the result. */
struct behind *sources_find(struct dco *dco);
const struct verdicts *sources_verdicts(const struct behind *behind);
/* Gives each squash a finding for each of its sources that is still unsigned. */
int sources_report(struct dco *dco, struct behind *behind, const struct declarations *all);

/* plausible.c */

/* The commits that a request holds and the audited history lacks, newest first. */
struct request_commits {
	const struct walk_node **at;
	size_t n, capacity;
	bool has_base; /* They grow from the audited history. */
};

/* 1 if these could be what `squash` was made from, 0 if not, -1 on error. */
int request_is_plausible(struct dco *dco, const struct verdict *squash,
			 const struct request_commits *commits);

#endif
