/*
 * Revisions that a gate knows by name: --policy-ref, and a policy's `before`. Whoever can push can
 * make and delete refs, and so change what such a name means.
 */
#ifndef COMMITGATE_INPUTS_NAMES_H
#define COMMITGATE_INPUTS_NAMES_H

#include "commitgate/select/selection.h"

/* Whether git could take the name that `revision` starts with for this ref. */
bool name_may_mean(const char *revision, const char *ref);
/* Like repo_resolve(), but a name that is new in the push being judged counts too. */
int name_resolve(const struct trust *trust, struct repo *repo, const char *revision,
		 struct oid *commit, struct error *err);
/*
 * 1 if `revision`, which means `commit`, may excuse commits of the range; 0 if not; -1 on error. In
 * a gate, only a full id can excuse what the trusted side lacks.
 */
int name_may_excuse(const struct trust *trust, struct repo *repo, const struct range *range,
		    const char *revision, const struct oid *commit, struct error *err);
/* Fails if two refs of that name lead to different commits. */
int name_require_one_meaning(struct repo *repo, const char *revision, struct error *err);
/* Fails with "invalid-policy" if the push deletes what the name means, or adds another meaning. */
int name_require_kept(const struct trust *trust, struct repo *repo, const char *revision,
		      struct error *err);

#endif
