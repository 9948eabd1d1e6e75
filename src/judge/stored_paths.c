#include "stored_paths.h"

void stored_paths_begin(struct stored_paths *stored, const struct walk_visit *visit,
			struct arena *scratch)
{
	stored->visit = visit;
	stored->scratch = scratch;
	stored->has_first_parent = false;
	for (size_t i = 0; i < COUNT_OF(stored->remerged); i++)
		stored->remerged[i].was_tried = false;
}

void stored_paths_release(struct stored_paths *stored)
{
	tree_cache_release(&stored->trees);
	merger_release(&stored->merger);
	VEC_RELEASE(stored->first_parent);
	VEC_RELEASE(stored->any_parent);
	for (size_t i = 0; i < COUNT_OF(stored->remerged); i++)
		merge_changes_release(&stored->remerged[i].changes);
}

static int tree_of_parent(struct stored_paths *stored, size_t parent, struct oid *tree,
			  struct error *err)
{
	return merger_parent_tree(&stored->merger, stored->visit->reader, stored->visit->header,
				  parent, tree, err);
}

int stored_paths_is_empty(struct stored_paths *stored, struct error *err)
{
	struct oid before, after = oid_from_hex(stored->visit->header->tree);

	return tree_of_parent(stored, 0, &before, err) < 0 ? -1 : oid_equal(&before, &after);
}

/* Adds to `paths`. */
static int compare_with_parent(struct stored_paths *stored, size_t parent, struct path_list *paths,
			       struct error *err)
{
	struct oid tree;

	if (tree_of_parent(stored, parent, &tree, err) < 0)
		return -1;
	return tree_changed_paths(stored->visit->reader, &stored->trees, stored->visit->header,
				  &tree, stored->scratch, paths, err);
}

static int compare_with_first_parent(struct stored_paths *stored, struct error *err)
{
	if (stored->has_first_parent)
		return 0;
	stored->first_parent.n = 0;
	if (compare_with_parent(stored, 0, &stored->first_parent, err) < 0)
		return -1;
	stored->has_first_parent = true;
	return 0;
}

/* NULL on error. */
static const struct merge_changes *remerge(struct stored_paths *stored, enum merge_effort effort,
					   struct error *err)
{
	struct remerged *result = &stored->remerged[effort];

	if (!result->was_tried &&
	    merge_find_changes(&stored->merger, stored->visit->reader, stored->visit->header,
			       effort, stored->scratch, &result->changes, &result->failure) == 0)
		result->failure.code = NULL;
	result->was_tried = true;
	if (!result->failure.code)
		return &result->changes;
	*err = result->failure;
	return NULL;
}

static void add_paths(struct map *set, const struct path_list *paths)
{
	VEC_EACH(path, *paths)
		map_put(set, *path);
}

static struct paths paths_in(const struct map *set)
{
	struct span *paths = ARENA_ARRAY(set->arena, struct span, set->n);

	for (size_t i = 0; i < set->n; i++)
		paths[i] = set->at[i].key;
	return (struct paths){ paths, set->n };
}

static int add_merge_paths(struct stored_paths *stored, enum merge_effort effort, struct map *set,
			   struct error *err)
{
	const struct merge_changes *changes = remerge(stored, effort, err);

	if (!changes)
		return -1;
	add_paths(set, &changes->own);
	add_paths(set, &changes->conflicts);
	return 0;
}

int stored_paths_changed(struct stored_paths *stored, bool own, struct paths *paths,
			 struct error *err)
{
	bool is_merge = stored->visit->header->parent_count > 1;
	struct map set = { .arena = stored->scratch };

	if (is_merge && add_merge_paths(stored, MERGE_EXACT, &set, err) < 0)
		return -1;
	if (!is_merge || !own) {
		if (compare_with_first_parent(stored, err) < 0)
			return -1;
		*paths = (struct paths){ stored->first_parent.at, stored->first_parent.n };
		if (!set.n)
			return 0;
		add_paths(&set, &stored->first_parent);
	}
	*paths = paths_in(&set);
	return 0;
}

int stored_paths_own(struct stored_paths *stored, struct paths *paths, struct error *err)
{
	const struct merge_changes *changes = remerge(stored, MERGE_EXACT, err);
	struct error ignored;

	/* A clone that lacks the files may still show some own changes in its trees. */
	if (!changes) {
		changes = remerge(stored, MERGE_TREES_ONLY, &ignored);
		if (!changes || !changes->own.n)
			return -1;
		err->code = NULL;
	}
	*paths = (struct paths){ changes->own.at, changes->own.n };
	return 0;
}

/* Whatever its base is, a merge did not change a path that it shares with every parent. */
static int compare_with_parents(struct stored_paths *stored, struct paths *paths, struct error *err)
{
	stored->any_parent.n = 0;
	for (size_t i = 0; i < stored->visit->header->parent_count; i++)
		if (compare_with_parent(stored, i, &stored->any_parent, err) < 0)
			return -1;
	*paths = (struct paths){ stored->any_parent.at, stored->any_parent.n };
	return 0;
}

int stored_paths_possible(struct stored_paths *stored, bool roughly, struct paths *paths,
			  struct error *err)
{
	const struct remerged *exact = &stored->remerged[MERGE_EXACT];
	struct map set = { .arena = stored->scratch };
	struct error ignored;

	if (stored->visit->header->parent_count < 2 || (exact->was_tried && !exact->failure.code))
		return stored_paths_changed(stored, true, paths, err);
	/* This saves the search for a base, which is most of the work where branches are long. */
	if (roughly && stored->visit->header->parent_count == 2 &&
	    compare_with_parents(stored, paths, &ignored) == 0)
		return 0;
	if (add_merge_paths(stored, MERGE_TREES_ONLY, &set, err) < 0) {
		if (!strcmp(err->code, "too-large"))
			return -1;
		err->code = NULL;
		if (compare_with_parents(stored, paths, err) < 0)
			return -1;
		add_paths(&set, &stored->any_parent);
	}
	*paths = paths_in(&set);
	return 0;
}
