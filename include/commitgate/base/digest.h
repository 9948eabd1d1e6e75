/* SHA-256 and base64, on Mbed TLS. */
#ifndef COMMITGATE_BASE_DIGEST_H
#define COMMITGATE_BASE_DIGEST_H

#include "commitgate/base/buf.h"

/* The digest as 64 lower-case hexadecimal digits. */
const char *sha256_hex(struct arena *arena, struct span text);

/* Adds the bytes that padded base64 text stands for. False, adding nothing, if it is not that. */
bool base64_decode(struct buf *out, struct span text);

#endif
