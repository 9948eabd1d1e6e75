/* Verifies a commit's signature through ssh-keygen or gpgv, as git does. */
#ifndef COMMITGATE_REPO_VERIFY_H
#define COMMITGATE_REPO_VERIFY_H

#include "commitgate/commit/signature.h"

/* `email` is the expected signer, or absent to accept any listed key. */
int signature_verify(const struct commit *commit, const struct signature_keys *keys,
		     struct span email, struct arena *arena, struct signature *result,
		     struct error *err);

#endif
