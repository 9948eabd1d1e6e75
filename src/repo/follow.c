/* From one object to the next: a tag to its commit, and a commit to its parents. */
#include "commitgate/repo/reader.h"
#include "private.h"

enum {
	DEEPEST_TAG = 32
};

int repo_peel(struct repo *repo, struct oid *id, struct error *err)
{
	for (int depth = 0; depth < DEEPEST_TAG; depth++) {
		struct object object;
		struct span text;
		int found = reader_stat(repo->reader, id, &object, err);
		bool valid;

		if (found <= 0)
			return found < 0 ? -1
					 : reader_missing(repo->reader, id, OBJECT_COMMIT, err);
		if (object.type != OBJECT_TAG)
			return object.type == OBJECT_COMMIT;
		if (reader_read(repo->reader, id, OBJECT_TAG, COMMIT_SIZE_LIMIT, &object, err) < 0)
			return -1;
		text = object.data;
		valid = span_eat(&text, SPAN("object ")) &&
			oid_parse(id, span_while(text, ascii_is_hex));
		object_release(&object);
		if (!valid)
			break;
	}
	return error_set(err, "unreadable-object", "cannot follow tag %s", oid_hex(id).text);
}

int repo_parents(struct repo *repo, const struct oid *commit, struct oid_list *parents,
		 struct error *err)
{
	struct commit_header header;
	struct object object;

	if (reader_require_commit(repo->reader, commit, &object, &header, err) < 0)
		return -1;
	for (size_t i = 0; i < header.parent_count; i++)
		VEC_PUSH(*parents, oid_from_hex(commit_header_parent(&header, i)));
	/* HEAD~1000..HEAD is resolved through the very commits that are then walked. */
	reader_keep_commit(repo->reader, commit, &object);
	return 0;
}
