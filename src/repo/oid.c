#include "commitgate/repo/oid.h"

enum {
	SHORT_LENGTH = 12
};

struct oid_text oid_hex(const struct oid *id)
{
	static const char digits[] = "0123456789abcdef";
	struct oid_text hex = { 0 };
	/* An id that was never set, as of a message that is not yet a commit, is written as zeros.
	 */
	size_t size = id->size ? id->size : OID_SHA1_SIZE;

	for (size_t i = 0; i < size; i++) {
		hex.text[2 * i] = digits[id->bytes[i] >> 4];
		hex.text[2 * i + 1] = digits[id->bytes[i] & 15];
	}
	return hex;
}

struct oid_text oid_short(const struct oid *id)
{
	struct oid_text hex = oid_hex(id);

	hex.text[SHORT_LENGTH] = '\0';
	return hex;
}

/* Two plain loops of a known length, because the compiler makes vector code of them. */
static inline struct oid from_hex(const char *text, size_t size)
{
	unsigned char digits[2 * OID_SHA256_SIZE];
	struct oid id = { .size = (unsigned char)size };

	for (size_t i = 0; i < 2 * size; i++)
		digits[i] = (unsigned char)((text[i] & 15) + (text[i] & 0x40 ? 9 : 0));
	for (size_t i = 0; i < size; i++)
		id.bytes[i] = (unsigned char)(digits[2 * i] << 4 | digits[2 * i + 1]);
	return id;
}

struct oid oid_from_hex(struct span text)
{
	return text.n / 2 == OID_SHA256_SIZE ? from_hex(text.p, OID_SHA256_SIZE)
					     : from_hex(text.p, OID_SHA1_SIZE);
}

bool oid_could_abbreviate(struct span text)
{
	return text.n < sizeof(struct oid_text) && span_while(text, ascii_is_hex).n == text.n;
}

bool oid_parse(struct oid *id, struct span text)
{
	if ((text.n != 2 * (size_t)OID_SHA1_SIZE && text.n != 2 * (size_t)OID_SHA256_SIZE) ||
	    !oid_could_abbreviate(text))
		return false;
	*id = oid_from_hex(text);
	return true;
}

bool oid_is_zero(const struct oid *id)
{
	return oid_equal(id, &(struct oid){ 0 });
}

void oid_list_extend(struct oid_list *list, const struct oid_list *more)
{
	VEC_EACH(id, *more)
		VEC_PUSH(*list, *id);
}

bool oid_list_has(const struct oid_list *list, const struct oid *id)
{
	VEC_EACH(other, *list)
		if (oid_equal(other, id))
			return true;
	return false;
}

void oid_list_unique(struct oid_list *list)
{
	struct arena arena = { 0 };
	struct map seen = { .arena = &arena };
	size_t kept = 0;

	VEC_EACH(id, *list)
		if (map_first_sight(&seen, oid_bytes(id)))
			list->at[kept++] = *id;
	list->n = kept;
	arena_release(&arena);
}
