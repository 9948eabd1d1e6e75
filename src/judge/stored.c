#include "stored.h"

#include "commitgate/repo/verify.h"

static int list_paths(struct stored *stored, size_t parent, struct path_list *paths,
		      struct error *err)
{
	paths->n = 0;
	return tree_changed_paths(stored->visit->reader, &stored->trees, stored->visit->header,
				  parent, stored->scratch, paths, err);
}

static int list_own_paths(struct stored *stored, struct error *err)
{
	struct map changes = { .arena = stored->scratch };
	size_t parents = stored->visit->header->parent_count;

	for (size_t i = 1; i < parents; i++) {
		if (list_paths(stored, i, &stored->own_paths, err) < 0)
			return -1;
		VEC_EACH(path, stored->own_paths)
			map_put(&changes, *path)->count++;
	}
	stored->own_paths.n = 0;
	VEC_EACH(path, stored->paths)
		if (map_put(&changes, *path)->count >= parents - 1)
			VEC_PUSH(stored->own_paths, *path);
	return 0;
}

static int changed_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	struct stored *stored = self;

	if (!stored->has_paths && list_paths(stored, 0, &stored->paths, err) < 0)
		return -1;
	stored->has_paths = true;
	*paths = (struct paths){ stored->paths.at, stored->paths.n };
	if (!own || stored->visit->header->parent_count < 2)
		return 1;
	if (list_own_paths(stored, err) < 0)
		return -1;
	*paths = (struct paths){ stored->own_paths.at, stored->own_paths.n };
	return 1;
}

static int is_empty(void *self, struct error *err)
{
	const struct walk_visit *visit = ((struct stored *)self)->visit;
	struct oid before, after = oid_from_hex(visit->header->tree);

	return tree_of_parent(visit->reader, visit->header, 0, &before, err) < 0
		       ? -1
		       : oid_equal(&before, &after);
}

/* Keeps only the start of the message, as one commit may cite many large ones. */
static int read_cited(struct stored *stored, const struct oid *id, struct commit *commit,
		      struct error *err)
{
	struct commit_header header;
	struct arena arena = { 0 };
	struct object object;
	struct commit whole;

	if (reader_require_commit(stored->visit->reader, id, &object, &header, err) < 0)
		return -1;
	commit_parse(&whole, &arena, object.data, &header);
	commit_set_message(
		commit, stored->scratch,
		arena_copy(stored->scratch,
			   utf8_take(span_between(whole.title.p, span_end(whole.message)),
				     CITED_BYTES)));
	arena_release(&arena);
	object_release(&object);
	return LOOKUP_FOUND;
}

static int look_up(struct stored *stored, struct span hex, struct commit *commit, struct error *err)
{
	struct reader *reader = stored->visit->reader;
	struct object object = { 0 };
	struct oid id;
	enum abbreviation found = reader_expand(reader, hex, &id);

	if (found == ABBREVIATION_AMBIGUOUS)
		return LOOKUP_AMBIGUOUS;
	if (found == ABBREVIATION_UNKNOWN && repo_is_shallow(reader_repo(reader))) {
		error_set(err, "incomplete-history",
			  "this shallow clone cannot tell whether commit %.*s exists",
			  SPAN_ARG(hex));
		return error_hint(err, DEEPEN_HINT);
	}
	if (found == ABBREVIATION_UNIQUE && reader_stat(reader, &id, &object, err) < 0)
		return -1;
	return object.type == OBJECT_COMMIT ? read_cited(stored, &id, commit, err) : LOOKUP_UNKNOWN;
}

struct cited {
	int found;
	struct commit commit;
};

static int find_commit(void *self, struct span hex, struct commit *commit, struct error *err)
{
	struct stored *stored = self;
	struct map_entry *entry = map_put(&stored->cited, utf8_fold(stored->scratch, hex));
	struct cited *cited = entry->value;

	if (!cited) {
		entry->value = cited = ARENA_NEW(stored->scratch, struct cited);
		cited->found = look_up(stored, hex, &cited->commit, err);
	}
	*commit = cited->commit;
	return cited->found;
}

const struct rule_queries stored_queries = { .changed_paths = changed_paths,
					     .is_empty = is_empty,
					     .find_commit = find_commit,
					     .verify = signature_verify };

void stored_begin(struct stored *stored, const struct walk_visit *visit, struct arena *scratch)
{
	stored->visit = visit;
	stored->scratch = scratch;
	stored->has_paths = false;
	stored->cited = (struct map){ .arena = scratch };
}

void stored_release(struct stored *stored)
{
	tree_cache_release(&stored->trees);
	VEC_RELEASE(stored->paths);
	VEC_RELEASE(stored->own_paths);
}
