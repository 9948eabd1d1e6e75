#include <nettle/base64.h>

#include "commitgate/base/buf.h"
#include "commitgate/commit/signature.h"

struct span signature_add_keyring(struct arena *arena, struct span keyring, struct span keys)
{
	struct base64_decode_ctx decoder;
	struct buf out = { 0 };
	struct span line;
	bool inside = false;

	buf_add(&out, keyring);
	if (!span_find(keys, SPAN("-----BEGIN PGP"))) {
		buf_add(&out, keys);
		return buf_finish(&out, arena);
	}
	for (keys = span_without_bom(keys); span_next_line(&keys, &line);) {
		size_t size = line.n;

		line = span_trim(line);
		if (span_starts(line, SPAN("-----")) || span_starts(line, SPAN("="))) {
			inside = span_starts(line, SPAN("-----BEGIN PGP PUBLIC KEY"));
			base64_decode_init(&decoder);
		} else if (inside && !span_find_byte(line, ':') &&
			   base64_decode_update(&decoder, &size, (uint8_t *)buf_reserve(&out, size),
						line.n, line.p)) {
			out.n += size;
		}
	}
	return buf_finish(&out, arena);
}
