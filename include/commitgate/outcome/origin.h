/* Where a report comes from: the repository, and what was asked for. */
#ifndef COMMITGATE_OUTCOME_ORIGIN_H
#define COMMITGATE_OUTCOME_ORIGIN_H

#include "commitgate/select/selection.h"

/* Each text is NULL if it is not known. */
struct repository {
	const char *name;	/* "owner/project" from the remote, else the directory's name. */
	const char *url;	/* Its web page. It never holds a user name or a password. */
	const char *commit_url; /* A commit's page on a known forge, but for its id. */
	const char *branch;	/* The branch that was judged. */
	const char *head;	/* In an audit, the id of the commit that was checked out. */
	const char *path;	/* Where it is, as one of several repositories. */
	const char *any_file;	/* A file that it holds, for formats that must point at one. */
};

/* What running an audit again needs, besides its range. Files are named as in `inputs`. */
struct request {
	const char *const *policies; /* Those of --policy. */
	size_t policy_count;
	const char *base_policy, *baseline;
	const char *target; /* The branch that overrides saw. */
	const char *author;
	const char *list; /* The file of --repos. */
	bool submodules, wrote_baseline;
};

/* Fills in all but `path` and `any_file`. `repo` is NULL for a message. */
void repository_describe(struct repository *repository, struct repo *repo,
			 const struct selection *selection, struct arena *arena);

#endif
