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
