#include "commitgate/repo/oid.h"

struct oid_text oid_hex(const struct oid *id)
{
	static const char digits[] = "0123456789abcdef";
	struct oid_text hex = { 0 };

	for (size_t i = 0; i < sizeof(id->bytes); i++) {
		hex.text[2 * i] = digits[id->bytes[i] >> 4];
		hex.text[2 * i + 1] = digits[id->bytes[i] & 15];
	}
	return hex;
}

struct oid_text oid_short(const struct oid *id)
{
	struct oid_text hex = oid_hex(id);

	hex.text[COMMIT_SHORT_ID] = '\0';
	return hex;
}

struct oid oid_from_hex(struct span text)
{
	unsigned char digits[COMMIT_ID_LENGTH];
	struct oid id;

	/* Two plain loops, because the compiler makes vector code of them. */
	for (size_t i = 0; i < sizeof(digits); i++)
		digits[i] = (unsigned char)((text.p[i] & 15) + (text.p[i] & 0x40 ? 9 : 0));
	for (size_t i = 0; i < sizeof(id.bytes); i++)
		id.bytes[i] = (unsigned char)(digits[2 * i] << 4 | digits[2 * i + 1]);
	return id;
}

bool oid_parse(struct oid *id, struct span text)
{
	if (text.n != COMMIT_ID_LENGTH || span_while(text, ascii_is_hex).n != text.n)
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
