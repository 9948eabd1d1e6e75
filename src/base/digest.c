#include "commitgate/base/digest.h"

#include <mbedtls/base64.h>
#include <mbedtls/md.h>

void digest_of(enum digest_size size, struct span head, struct span text, unsigned char *out)
{
	mbedtls_md_type_t type = size == DIGEST_SHA1 ? MBEDTLS_MD_SHA1 : MBEDTLS_MD_SHA256;
	mbedtls_md_context_t state;

	mbedtls_md_init(&state);
	if (mbedtls_md_setup(&state, mbedtls_md_info_from_type(type), 0) != 0 ||
	    mbedtls_md_starts(&state) != 0 ||
	    mbedtls_md_update(&state, (const unsigned char *)head.p, head.n) != 0 ||
	    mbedtls_md_update(&state, (const unsigned char *)text.p, text.n) != 0 ||
	    mbedtls_md_finish(&state, out) != 0)
		memory_exhausted();
	mbedtls_md_free(&state);
}

const char *sha256_hex(struct arena *arena, struct span text)
{
	unsigned char digest[DIGEST_SHA256];
	struct buf hex = { 0 };

	digest_of(DIGEST_SHA256, NO_SPAN, text, digest);
	for (size_t i = 0; i < sizeof(digest); i++)
		buf_format(&hex, "%02x", digest[i]);
	return buf_finish(&hex, arena).p;
}

bool base64_decode(struct buf *out, struct span text)
{
	size_t size;

	if (mbedtls_base64_decode((unsigned char *)buf_reserve(out, text.n), text.n, &size,
				  (const unsigned char *)text.p, text.n) != 0)
		return false;
	out->n += size;
	return true;
}
