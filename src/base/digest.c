#include "commitgate/base/digest.h"

#include <mbedtls/base64.h>
#include <mbedtls/md.h>

const char *sha256_hex(struct arena *arena, struct span text)
{
	unsigned char digest[32];
	struct buf hex = { 0 };

	if (mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), (const unsigned char *)text.p,
		       text.n, digest) != 0)
		memory_exhausted();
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
