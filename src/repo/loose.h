/* Checks on loose objects. Git hashed packed ones to index them, but nothing vouches for these. */
#ifndef COMMITGATE_REPO_LOOSE_H
#define COMMITGATE_REPO_LOOSE_H

#include "commitgate/repo/reader.h"

#define WRONG_CONTENT "its content does not match its id"

bool loose_exists(const struct repo *repo, const struct oid *id);
/*
 * Whether a loose file of this object ends before its content, or before `limit` bytes of it.
 * libgit2 spins for ever on such a file.
 */
bool loose_is_truncated(const struct repo *repo, const struct oid *id, size_t limit);
bool loose_matches_id(const struct oid *id, const struct object *object);

#endif
