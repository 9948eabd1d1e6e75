/* Sets of commits, and the ways that people name them. */
#ifndef COMMITGATE_REPO_RANGE_H
#define COMMITGATE_REPO_RANGE_H

#include "commitgate/repo/repo.h"

/* What is reachable from `include` and not from `exclude`. Zero is empty. */
struct range {
	struct oid_list include, exclude;
	bool first_parent;
	bool tips_only; /* Just the commits of `include`, without their ancestors. */
	int64_t since;	/* If not 0, commits with an earlier committer date are left out. */
};

void range_release(struct range *range);

/* What the way that revisions were written says, beyond the commits that they name. */
struct range_spelling {
	bool has_exclusion;
	const char *tip; /* The last included revision, as in "topic" for "main..topic". */
};

/* Adds revisions as git spells them: B, ^A, A..B, A...B, X^!, X^@ and X^-N. */
int range_parse(struct range *range, struct repo *repo, char *const *revisions, size_t count,
		struct range_spelling *spelling, struct error *err);

/* 1 if `commit` is one of `tips` or an ancestor of one, 0 if not, -1 on error. */
int range_reaches(struct repo *repo, const struct oid_list *tips, const struct oid *commit,
		  struct error *err);

#endif
