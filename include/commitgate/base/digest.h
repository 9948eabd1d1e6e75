/* Digests and base64, on Mbed TLS. */
#ifndef COMMITGATE_BASE_DIGEST_H
#define COMMITGATE_BASE_DIGEST_H

#include "commitgate/base/buf.h"

enum digest_size {
	DIGEST_SHA1 = 20,
	DIGEST_SHA256 = 32
};

/* Writes to `out` the digest of that size of `head` followed by `text`. */
void digest_of(enum digest_size size, struct span head, struct span text, unsigned char *out);
/* The SHA-256 as 64 lower-case hexadecimal digits. */
const char *sha256_hex(struct arena *arena, struct span text);

/* Adds the bytes that padded base64 text stands for. False, adding nothing, if it is not that. */
bool base64_decode(struct buf *out, struct span text);

#endif
