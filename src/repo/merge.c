#include "merge_base.h"
#include "merge_step.h"

enum {
	MOST_PARENTS = 256,
	/* Bases can have several bases in turn, without end. */
	MOST_MERGED_BASES = 1000,
};

struct attempt {
	struct remerge remerge;
	struct merger *merger;
	struct map base_trees; /* From several bases to the `struct version` that they merge to. */
	size_t merged_bases;
	struct arena *arena;
	struct merge_changes *changes;
};

static int merge_commits(struct attempt *attempt, struct merge_commits commits, bool makes_base,
			 struct version *merged);

/* Where three or more branches keep merging each other, the same bases come up many times. */
static int merge_bases_once(struct attempt *attempt, struct merge_commits bases,
			    struct version *base)
{
	struct tree_pass *pass = &attempt->remerge.pass;
	struct span key = { (const char *)bases.at, bases.n * sizeof(struct merge_commit *) };
	struct version *merged = map_get(&attempt->base_trees, key);

	if (!merged) {
		attempt->merged_bases += bases.n - 1;
		if (attempt->merged_bases > MOST_MERGED_BASES) {
			error_set(pass->err, "too-large",
				  "making the merge again passes the limit of %d merges of bases",
				  MOST_MERGED_BASES);
			return error_hint(
				pass->err,
				"Its branches have merged each other crosswise that often. "
				"Rebase one of them, or sign the merge off.");
		}
		merged = ARENA_NEW(&pass->arena, struct version);
		if (merge_commits(attempt, bases, true, merged) < 0)
			return -1;
		map_put(&attempt->base_trees, key)->value = merged;
	}
	*base = *merged;
	return 0;
}

/* The tree from which the last of `tips` is merged into the others. Unrelated ones have none. */
static int base_tree(struct attempt *attempt, struct merge_commits tips, struct version *base)
{
	const struct tree_pass *pass = &attempt->remerge.pass;
	struct merge_commits bases = { 0 };
	int status = merge_bases(attempt->merger, pass->reader, tips, &bases, pass->err);

	*base = (struct version){ 0 };
	if (status == 0 && bases.n)
		status = merge_bases_once(attempt, bases, base);
	VEC_RELEASE(bases);
	return status;
}

/* Merges each commit into those before it, as git does for an octopus and for several bases. */
static int merge_commits(struct attempt *attempt, struct merge_commits commits, bool makes_base,
			 struct version *merged)
{
	*merged = version_of_tree(commits.at[0]->tree);
	for (size_t i = 1; i < commits.n; i++) {
		struct merge_commits tips = { .at = commits.at, .n = i + 1 };
		struct merge_step step = {
			.remerge = &attempt->remerge,
			.trees = { [OURS] = *merged,
				   [THEIRS] = version_of_tree(commits.at[i]->tree) },
			.makes_base = makes_base,
			.is_last = !makes_base && tips.n == commits.n,
		};

		if (version_equal(&step.trees[OURS], &step.trees[THEIRS]))
			continue;
		if (base_tree(attempt, tips, &step.trees[BASE]) < 0 ||
		    merge_step_run(&step, merged) < 0)
			return -1;
	}
	return 0;
}

static bool is_below_conflict(const struct map *conflicts, struct span path)
{
	for (size_t i = 0; conflicts->n && i < path.n; i++)
		if (path.p[i] == '/' && map_find(conflicts, span_take(path, i + 1)))
			return true;
	return false;
}

static void note_difference(void *context, struct span path, const struct version *merged,
			    const struct version *recorded)
{
	struct attempt *attempt = context;
	struct map *conflicts = &attempt->remerge.conflicts;

	if (merged->mode == MODE_TREE || recorded->mode == MODE_TREE || map_find(conflicts, path))
		return;
	if (is_below_conflict(conflicts, path))
		map_put(conflicts, path);
	else
		VEC_PUSH(attempt->changes->own, arena_copy(attempt->arena, path));
}

static int compare_with_remerge(struct attempt *attempt, struct merge_commits parents)
{
	struct remerge *remerge = &attempt->remerge;
	struct version merged;

	attempt->merged_bases = attempt->changes->own.n = 0;
	remerge->conflicts = remerge->put_off = remerge->attribute_files = attempt->base_trees =
		(struct map){ .arena = &remerge->pass.arena };
	if (merge_commits(attempt, parents, false, &merged) < 0)
		return -1;
	return tree_pass_compare(&remerge->pass, &merged, &remerge->recorded, note_difference,
				 attempt);
}

static int find_changes(struct attempt *attempt, const struct commit_header *header)
{
	struct remerge *remerge = &attempt->remerge;
	struct merge_commits parents = {
		.at = ARENA_ARRAY(&remerge->pass.arena, struct merge_commit *, header->parent_count)
	};

	for (; parents.n < header->parent_count; parents.n++) {
		struct oid id = oid_from_hex(commit_header_parent(header, parents.n));

		parents.at[parents.n] = merge_commit_read(attempt->merger, remerge->pass.reader,
							  &id, remerge->pass.err);
		if (!parents.at[parents.n])
			return -1;
	}
	if (compare_with_remerge(attempt, parents) < 0)
		return -1;
	remerge->is_thorough = attempt->changes->own.n || remerge->may_have_renames;
	if (remerge->is_thorough && compare_with_remerge(attempt, parents) < 0)
		return -1;
	VEC_EACH(conflict, remerge->conflicts)
		if (!span_ends(conflict->key, SPAN("/")))
			VEC_PUSH(attempt->changes->conflicts,
				 arena_copy(attempt->arena, conflict->key));
	return 0;
}

int merge_find_changes(struct merger *merger, struct reader *reader,
		       const struct commit_header *header, enum merge_effort effort,
		       struct arena *arena, struct merge_changes *changes, struct error *err)
{
	struct attempt attempt = {
		.remerge = { .effort = effort,
			     .recorded = version_of_tree(oid_from_hex(header->tree)) },
		.merger = merger,
		.arena = arena,
		.changes = changes,
	};
	int status;

	changes->own.n = changes->conflicts.n = 0;
	if (header->parent_count > MOST_PARENTS) {
		error_set(err, "too-large", "the merge has %zu parents, past the limit of %d",
			  header->parent_count, MOST_PARENTS);
		return error_hint(err, "Merge the branches in several commits.");
	}
	tree_pass_begin(&attempt.remerge.pass, reader, merger->trees,
			attempt.remerge.recorded.id.size, err);
	status = find_changes(&attempt, header);
	tree_pass_end(&attempt.remerge.pass);
	return status;
}

void merge_changes_release(struct merge_changes *changes)
{
	VEC_RELEASE(changes->own);
	VEC_RELEASE(changes->conflicts);
}

void merger_release(struct merger *merger)
{
	VEC_RELEASE(merger->marks);
	VEC_RELEASE(merger->undated);
}
