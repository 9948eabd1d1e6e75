#include "json.h"

void put_count(struct writer *writer, const char *before, size_t count)
{
	put(writer, before);
	put_number(writer, count);
}

void put_flag(struct writer *writer, const char *before, bool flag)
{
	put(writer, before);
	put(writer, flag ? "true" : "false");
}

void put_ids(struct writer *writer, const char *before, const struct oid_list *ids)
{
	put(writer, before);
	put(writer, "[");
	VEC_EACH(id, *ids)
		put_field(writer, id == ids->at ? "" : ", ", oid_hex(id).text);
	put(writer, "]");
}

void put_mark(struct writer *writer, const char *before, bool flag)
{
	if (flag)
		put_flag(writer, before, true);
}

void put_list(struct writer *writer, const char *before, const char *const *texts, size_t count)
{
	put(writer, before);
	put(writer, "[");
	for (size_t i = 0; i < count; i++)
		put_field(writer, i ? ", " : "", texts[i]);
	put(writer, "]");
}

void put_identity(struct writer *writer, const char *before, struct identity who)
{
	put(writer, before);
	put_quoted(writer, "{\"name\": ", who.name);
	put_quoted(writer, ", \"email\": ", redacted_email(writer, who.email));
}
