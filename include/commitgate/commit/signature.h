/* The keys that a signature is checked against, and what the check can find. */
#ifndef COMMITGATE_COMMIT_SIGNATURE_H
#define COMMITGATE_COMMIT_SIGNATURE_H

#include "commitgate/base/error.h"
#include "commitgate/commit/commit.h"

enum signature_status {
	SIGNATURE_GOOD,
	SIGNATURE_MISSING,
	SIGNATURE_UNKNOWN_KEY,
	SIGNATURE_BAD,
	SIGNATURE_EXPIRED, /* The key was not valid when it signed. Later expiry is no fault. */
	SIGNATURE_REVOKED,
	SIGNATURE_UNSUPPORTED,
};

struct signature_keys {
	struct span allowed_signers; /* In ssh-keygen's format. */
	struct span revoked;	     /* SSH public keys, or a key revocation list. */
	struct span keyring;	     /* OpenPGP public keys; see signature_add_keyring(). */
};

struct signature {
	enum signature_status status;
	bool is_signers; /* The key is listed for the address that was asked about. */
	struct span key; /* Its fingerprint; absent if that cannot be told. */
};

/* Appends OpenPGP keys to a keyring, decoding them first if they are armoured. */
struct span signature_add_keyring(struct arena *arena, struct span keyring, struct span keys);

#endif
