#include <stdio.h>

#include "commitgate/base/digest.h"
#include "object_store.h"

const char *object_type_name(enum object_type type)
{
	static const char *const names[] = { "", "commit", "tree", "blob", "tag" };

	return (size_t)type < COUNT_OF(names) ? names[type] : "";
}

bool object_parse_header(struct object *object, struct span text)
{
	struct span name;
	uint64_t size;

	if (!span_next(&text, ' ', &name) || !span_to_number(text, &size))
		return false;
	object->size = (size_t)size;
	for (object->type = OBJECT_COMMIT; object->type <= OBJECT_TAG; object->type++)
		if (span_equal(name, span_of(object_type_name(object->type))))
			return true;
	return false;
}

void object_release(struct object *object)
{
	free((void *)object->data.p);
	object->data = NO_SPAN;
}

int object_damaged(const struct oid *id, const char *why, struct error *err)
{
	error_set(err, "unreadable-object", "cannot read object %s: %s", oid_hex(id).text, why);
	return error_hint(err, "Run 'git fsck', and fetch the object again from a sound copy.");
}

struct oid object_id_of(size_t id_size, enum object_type type, struct span content)
{
	struct oid id = { .size = (unsigned char)id_size };
	char header[32];
	int length = snprintf(header, sizeof(header), "%s %zu", object_type_name(type), content.n);

	digest_of((enum digest_size)id_size, (struct span){ header, (size_t)length + 1 }, content,
		  id.bytes);
	return id;
}
