#include "stored.h"

#include "commitgate/repo/verify.h"
#include "directories.h"

static int changed_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	return stored_paths_changed(&((struct stored *)self)->paths, own, paths, err) < 0 ? -1 : 1;
}

static int own_changes(void *self, struct paths *paths, struct error *err)
{
	return stored_paths_own(&((struct stored *)self)->paths, paths, err);
}

static int possible_paths(void *self, bool roughly, struct paths *paths, struct error *err)
{
	return stored_paths_possible(&((struct stored *)self)->paths, roughly, paths, err) < 0 ? -1
											       : 1;
}

static int subdirectories(void *self, struct span directory, struct arena *arena,
			  struct paths *names, struct error *err)
{
	const struct walk_visit *visit = ((struct stored *)self)->visit;

	return directories_of_commit(visit->reader, visit->header, directory, arena, names, err);
}

static int is_empty(void *self, struct error *err)
{
	return stored_paths_is_empty(&((struct stored *)self)->paths, err);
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
					     .own_changes = own_changes,
					     .possible_paths = possible_paths,
					     .subdirectories = subdirectories,
					     .is_empty = is_empty,
					     .find_commit = find_commit,
					     .verify = signature_verify };

void stored_init(struct stored *stored, struct merge_graph *graph)
{
	*stored = (struct stored){ .paths.merger = { .graph = graph,
						     .trees = &stored->paths.trees } };
}

void stored_begin(struct stored *stored, const struct walk_visit *visit, struct arena *scratch)
{
	stored->visit = visit;
	stored->scratch = scratch;
	stored_paths_begin(&stored->paths, visit, scratch);
	stored->cited = (struct map){ .arena = scratch };
}

void stored_release(struct stored *stored)
{
	stored_paths_release(&stored->paths);
}
