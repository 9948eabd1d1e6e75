/* The verifier of each kind of signature. */
#ifndef COMMITGATE_REPO_VERIFY_KINDS_H
#define COMMITGATE_REPO_VERIFY_KINDS_H

#include "commitgate/base/process.h"
#include "commitgate/commit/signature.h"

/* Keeps a verifier's messages in English, and the user's own keys and time zone out of it. */
#define VERIFIER_ENV PROCESS_LIST("LC_ALL=C", "TZ=UTC", "GNUPGHOME=/dev/null")

struct verification {
	const struct signature_keys *keys;
	struct span signature, payload;
	struct span email; /* The expected signer, or absent. */
	int64_t time;	   /* Of the commit. */
	struct arena *arena;
	struct error *err;
};

/*
 * `*result` starts as an unknown key. Where the policy has no keys of this kind, that is the
 * answer, and the verifier is run only to name the key; so it need not be installed.
 */
int verify_ssh(const struct verification *job, struct signature *result);
int verify_openpgp(const struct verification *job, struct signature *result);

#endif
