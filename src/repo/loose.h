/*
 * Loose objects. Git hashed packed ones to index them, but nothing vouches for these, and libgit2
 * spins for ever on a file that is cut short.
 */
#ifndef COMMITGATE_REPO_LOOSE_H
#define COMMITGATE_REPO_LOOSE_H

#include "object_store.h"

#define WRONG_CONTENT "its content does not match its id"

/* Like a store's `fetch`. An object that is read whole has been checked against its id. */
int loose_fetch(const struct repo *repo, const struct request *request, struct error *err);
bool loose_exists(const struct repo *repo, const struct oid *id);
bool loose_matches_id(const struct oid *id, const struct object *object);

#endif
