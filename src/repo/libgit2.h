/* What the users of libgit2 share. */
#ifndef COMMITGATE_REPO_LIBGIT2_H
#define COMMITGATE_REPO_LIBGIT2_H

#include <git2.h>

#include "commitgate/repo/oid.h"

/* Any thread may call this, and must before it uses libgit2. Only the first call takes time. */
void libgit2_start(void);

static inline const char *libgit2_error(void)
{
	const git_error *last = git_error_last();

	return last && last->message ? last->message : "unknown error";
}

/* libgit2 is given SHA-1 ids only. */
static inline git_oid oid_to_git(const struct oid *id)
{
	git_oid converted;

	/* Where an id has a type, this sets it. */
	git_oid_fromraw(&converted, id->bytes);
	return converted;
}

static inline struct oid oid_from_git(const git_oid *id)
{
	struct oid converted = { .size = OID_SHA1_SIZE };

	memcpy(converted.bytes, id->id, OID_SHA1_SIZE);
	return converted;
}

#endif
