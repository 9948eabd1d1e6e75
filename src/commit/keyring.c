#include "commitgate/base/digest.h"
#include "commitgate/commit/signature.h"

/* Armour is base64 between two marks, after any "Name: value" lines and before a checksum. */
static void add_armoured(struct buf *out, struct span keys)
{
	struct buf text = { 0 };
	struct span line;
	bool inside = false;

	for (keys = span_without_bom(keys); span_next_line(&keys, &line);) {
		bool is_checksum;

		line = span_trim(line);
		is_checksum = span_starts(line, SPAN("=")) && line.n > SPAN("==").n;
		if (span_starts(line, SPAN("-----")) || is_checksum) {
			base64_decode(out, buf_span(&text));
			text.n = 0;
			inside = span_starts(line, SPAN("-----BEGIN PGP PUBLIC KEY"));
		} else if (inside && !span_find_byte(line, ':')) {
			buf_add(&text, line);
		}
	}
	buf_release(&text);
}

struct span signature_add_keyring(struct arena *arena, struct span keyring, struct span keys)
{
	struct buf out = { 0 };

	buf_add(&out, keyring);
	if (span_find(keys, SPAN("-----BEGIN PGP")))
		add_armoured(&out, keys);
	else
		buf_add(&out, keys);
	return buf_finish(&out, arena);
}
