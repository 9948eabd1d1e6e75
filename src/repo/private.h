/* What the files of this directory share about libgit2. */
#ifndef COMMITGATE_REPO_PRIVATE_H
#define COMMITGATE_REPO_PRIVATE_H

#include <git2.h>

#include "commitgate/repo/repo.h"

struct repo {
	const char *path; /* As given to repo_open(). */
	git_repository *git;
	struct config config;
	size_t id_size;
	struct reader *reader;
	struct arena arena;
	const char *work_tree, *common_dir;
	VEC(const char *) object_dirs; /* The repository's own, then its alternates. */
	bool shallow;
};

static inline const char *libgit2_error(void)
{
	const git_error *last = git_error_last();

	return last && last->message ? last->message : "unknown error";
}

static inline git_oid oid_to_git(const struct oid *id)
{
	git_oid converted = { 0 };

	memcpy(converted.id, id->bytes, OID_SHA1_SIZE);
	return converted;
}

static inline struct oid oid_from_git(const git_oid *id)
{
	struct oid converted = { .size = OID_SHA1_SIZE };

	memcpy(converted.bytes, id->id, OID_SHA1_SIZE);
	return converted;
}

git_odb *reader_database(struct reader *reader);

/* Whether a loose file of this object ends before its content, or before `limit` bytes of it. */
bool loose_is_truncated(const struct repo *repo, const struct oid *id, size_t limit);

/* Call before libgit2 starts. */
void allocator_install(void);
/* Makes libgit2's larger allocations on this thread fail. SIZE_MAX lifts the ceiling. */
void allocator_set_ceiling(size_t bytes);

#endif
