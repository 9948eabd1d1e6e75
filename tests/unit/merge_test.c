/* Property tests: in random histories, a merge's changes are those that git's merge shows. */
#include "../../src/repo/merge_base.h"
#include "commitgate/repo/git.h"
#include "support.h"

enum {
	COMMITS = 130,
	SKEWED_COMMITS = 400,
	FILES = 9,
	EDITABLE_LINES = 3,
	LINES_BETWEEN = 6,
	PADDING = 40, /* Of the lines of every other file, whose changes then lie far apart. */
};

/* What can be changed about a file, each on its own. */
enum trait {
	IS_ABSENT,
	DIRECTORY,
	NAME,
	IS_EXECUTABLE,
	FIRST_LINE,
	TRAITS = FIRST_LINE + EDITABLE_LINES
};

struct snapshot {
	struct value {
		size_t value, since; /* The commit that set it. */
	} files[FILES][TRAITS];
};

static struct snapshot snapshots[COMMITS];
static bool is_merge[COMMITS];

static void change_something(uint64_t *seed, size_t commit, bool with_renames)
{
	struct value *file = snapshots[commit].files[random_below(seed, FILES)];
	size_t directory = file[DIRECTORY].value;

	switch (random_below(seed, 10)) {
	case 0:
		file[IS_ABSENT] = (struct value){ !file[IS_ABSENT].value, commit };
		break;
	case 1:
		file[IS_EXECUTABLE] = (struct value){ !file[IS_EXECUTABLE].value, commit };
		break;
	case 2:
		if (with_renames)
			file[NAME] = (struct value){ random_below(seed, 3), commit };
		break;
	case 3:
		for (size_t i = 0; with_renames && i < FILES; i++)
			if (snapshots[commit].files[i][DIRECTORY].value == directory)
				snapshots[commit].files[i][DIRECTORY] =
					(struct value){ commit + FILES, commit };
		break;
	default:
		file[FIRST_LINE + random_below(seed, EDITABLE_LINES)] =
			(struct value){ commit, commit };
	}
}

/* The later change wins, which is often what git would do, and sometimes not. */
static void take_newer_values(struct snapshot *snapshot, const struct snapshot *other)
{
	for (size_t i = 0; i < FILES; i++)
		for (size_t trait = 0; trait < TRAITS; trait++)
			if (other->files[i][trait].since > snapshot->files[i][trait].since)
				snapshot->files[i][trait] = other->files[i][trait];
}

static void write_files(struct buf *stream, const struct snapshot *snapshot)
{
	buf_puts(stream, "deleteall\n");
	for (size_t i = 0; i < FILES; i++) {
		const struct value *file = snapshot->files[i];

		if (file[IS_ABSENT].value)
			continue;
		buf_format(stream, "M 100%s inline src/d%zu/f%zu-%zu.c\ndata <<END\n",
			   file[IS_EXECUTABLE].value ? "755" : "644", file[DIRECTORY].value, i,
			   file[NAME].value);
		for (size_t line = 0; line < EDITABLE_LINES; line++) {
			buf_format(stream, "value %zu.%zu is %zu\n", i, line,
				   file[FIRST_LINE + line].value);
			for (size_t k = 0; k < LINES_BETWEEN; k++)
				buf_format(stream, "text %zu.%zu.%zu%*s\n", i, line, k,
					   (int)(i % 2) * PADDING, "");
		}
		buf_puts(stream, "END\n");
	}
}

/* Parents come from the last few commits, which makes many a criss-cross. */
static void make_history(uint64_t seed, bool with_renames)
{
	struct buf stream = { 0 };

	snapshots[0] = (struct snapshot){ 0 };
	for (size_t i = 0; i < FILES; i++) {
		snapshots[0].files[i][DIRECTORY].value = i % 3;
		snapshots[0].files[i][IS_ABSENT].value = i % 4 == 0;
	}
	for (size_t i = 0; i < COMMITS; i++) {
		size_t reach = i < 6 ? i : 6, first = i ? i - 1 - random_below(&seed, reach) : 0;
		size_t second = i ? i - 1 - random_below(&seed, reach) : 0;

		is_merge[i] = first != second && random_below(&seed, 2);
		snapshots[i] = snapshots[first];
		buf_format(&stream,
			   "commit refs/heads/c%zu\nmark :%zu\ncommitter Ann Test "
			   "<ann@example.test> %zu +0000\ndata 0\n",
			   i, i + 1, 1000000 + i);
		if (i)
			buf_format(&stream, "from :%zu\n", first + 1);
		if (is_merge[i])
			buf_format(&stream, "merge :%zu\n", second + 1);
		if (is_merge[i] && random_below(&seed, 8))
			take_newer_values(&snapshots[i], &snapshots[second]);
		for (size_t k = is_merge[i] ? random_below(&seed, 6) / 5 : 2; k > 0; k--)
			change_something(&seed, i, with_renames);
		write_files(&stream, &snapshots[i]);
	}
	GIT(buf_finish(&stream, &test_arena), "fast-import", "--quiet");
}

static bool is_listed(const struct path_list *paths, struct span path)
{
	VEC_EACH(listed, *paths)
		if (span_equal(*listed, path))
			return true;
	return false;
}

/* Merges a commit's parents with git. Returns the tree, and adds the paths of its conflicts. */
static const char *merge_with_git(const char *name, struct map *conflicts)
{
	struct process git = { .argv = GIT_COMMAND("merge-tree", "--write-tree", "--name-only",
						   "-z", arena_format(&test_arena, "%s^1", name),
						   arena_format(&test_arena, "%s^2", name)) };
	struct span tree = NO_SPAN, type = NO_SPAN, field, paths[8];
	struct error err;
	uint64_t count;

	assert_int_equal(process_run(&git, &test_arena, &err), 0);
	assert_true(span_next(&git.output, '\0', &tree));
	while (span_next(&git.output, '\0', &field) && field.n)
		map_put(conflicts, field);
	while (span_next(&git.output, '\0', &field) && span_to_number(field, &count)) {
		assert_true(count <= COUNT_OF(paths));
		for (size_t i = 0; i < count; i++)
			span_next(&git.output, '\0', &paths[i]);
		span_next(&git.output, '\0', &type);
		span_next(&git.output, '\0', &field);
		for (size_t i = 0; span_starts(type, SPAN("CONFLICT")) && i < count; i++)
			map_put(conflicts, paths[i]);
	}
	return tree.p;
}

static void assert_as_git(const char *name, const struct merge_changes *changes)
{
	struct map conflicts = { .arena = &test_arena };
	struct span differing = GIT(NO_SPAN, "diff-tree", "-r", "--name-only",
				    merge_with_git(name, &conflicts), name);
	struct buf expected = { 0 }, actual = { 0 };
	struct span path;

	VEC_EACH(conflict, changes->conflicts)
		if (!map_find(&conflicts, *conflict))
			fail_msg("%s: git has no conflict in %s", name, conflict->p);
	/* Git also names where a renamed file used to be, which is no change of the merge's. */
	if (conflicts.n && !changes->conflicts.n)
		fail_msg("%s: git has a conflict in %s", name, conflicts.at[0].key.p);
	while (span_next_line(&differing, &path))
		if (!map_find(&conflicts, path))
			buf_join(&expected, " ", path);
	VEC_EACH(own, changes->own)
		buf_join(&actual, " ", *own);
	if (!span_equal(buf_span(&actual), buf_span(&expected)))
		fail_msg("%s: own changes are '%.*s', not '%.*s'", name,
			 SPAN_ARG(buf_span(&expected)), SPAN_ARG(buf_span(&actual)));
	buf_release(&actual);
	buf_release(&expected);
}

static void assert_covered(const struct path_list *paths, const struct merge_changes *bound)
{
	VEC_EACH(path, *paths)
		assert_true(is_listed(&bound->own, *path) || is_listed(&bound->conflicts, *path));
}

static void find_changes(struct merger *merger, struct repo *repo, const char *name,
			 enum merge_effort effort, struct merge_changes *changes)
{
	struct commit_header header;
	struct object object;
	struct error err;
	struct oid id;

	assert_true(repo_ref(repo, name, &id));
	assert_int_equal(reader_require_commit(repo_reader(repo), &id, &object, &header, &err), 0);
	assert_int_equal(merge_find_changes(merger, repo_reader(repo), &header, effort, &test_arena,
					    changes, &err),
			 0);
	object_release(&object);
}

static void compare_with_git(uint64_t seed, bool with_renames)
{
	struct tree_cache trees = { 0 };
	struct merger merger = { .graph = merge_graph_new(), .trees = &trees };
	struct merge_changes exact = { 0 }, bound = { 0 };
	size_t clean = 0, with_own = 0, with_conflicts = 0;
	struct error err;
	struct repo *repo;

	make_history(seed, with_renames);
	assert_non_null(repo = repo_open(NULL, &err));
	for (size_t i = 0; i < COMMITS; i++) {
		const char *name = arena_format(&test_arena, "refs/heads/c%zu", i);

		if (!is_merge[i])
			continue;
		find_changes(&merger, repo, name, MERGE_EXACT, &exact);
		assert_as_git(name, &exact);
		find_changes(&merger, repo, name, MERGE_TREES_ONLY, &bound);
		assert_covered(&exact.own, &bound);
		assert_covered(&exact.conflicts, &bound);
		VEC_EACH(path, bound.own)
			assert_true(is_listed(&exact.own, *path));
		if (exact.own.n)
			with_own++;
		else if (exact.conflicts.n)
			with_conflicts++;
		else
			clean++;
	}
	assert_true(clean && with_own && with_conflicts);
	merge_changes_release(&exact);
	merge_changes_release(&bound);
	merge_graph_free(merger.graph);
	merger_release(&merger);
	tree_cache_release(&trees);
	repo_free(repo);
}

static void edits_and_modes_equal_git(void **state)
{
	(void)state;
	compare_with_git(1, false);
}

static void renames_equal_git(void **state)
{
	(void)state;
	compare_with_git(37, true);
}

/* Long branches, a few roots, and now and then a clock that is far out. */
static void make_skewed_history(uint64_t seed)
{
	struct buf stream = { 0 };

	for (size_t i = 0; i < SKEWED_COMMITS; i++) {
		size_t skew = random_below(&seed, 25) ? 100 : random_below(&seed, 200);

		buf_format(&stream,
			   "commit refs/heads/c%zu\nmark :%zu\ncommitter Ann Test "
			   "<ann@example.test> %zu +0000\ndata 0\n",
			   i, i + 1, 1000000 + i + skew);
		if (i < 8 || !random_below(&seed, 40))
			continue;
		buf_format(&stream, "from :%zu\n", i - random_below(&seed, 8));
		if (!random_below(&seed, 3))
			buf_format(&stream, "merge :%zu\n", 1 + random_below(&seed, i));
	}
	GIT(buf_finish(&stream, &test_arena), "fast-import", "--quiet");
}

static const char *list_bases(struct merger *merger, struct repo *repo, const size_t *numbers)
{
	struct merge_commit *tips[2];
	struct merge_commits bases = { 0 };
	struct buf list = { 0 };
	struct error err;
	struct oid id;

	for (size_t i = 0; i < COUNT_OF(tips); i++) {
		assert_true(repo_ref(repo, arena_format(&test_arena, "refs/heads/c%zu", numbers[i]),
				     &id));
		assert_non_null(tips[i] = merge_commit_read(merger, repo_reader(repo), &id, &err));
	}
	assert_int_equal(merge_bases(merger, repo_reader(repo),
				     (struct merge_commits){ .at = tips, .n = 2 }, &bases, &err),
			 0);
	VEC_EACH(base, bases)
		buf_join(&list, " ", span_of(oid_hex(&(*base)->id).text));
	VEC_RELEASE(bases);
	return buf_finish(&list, &test_arena).p;
}

/* Only a search that knows the dates of all ancestors can end early. */
static void ending_a_search_early_changes_no_base(void **state)
{
	struct merger unknowing = { .graph = merge_graph_new() };
	struct merger knowing = { .graph = merge_graph_new(), .credit = SIZE_MAX / 2 };
	uint64_t seed = 3;
	struct error err;
	struct repo *repo;

	(void)state;
	make_skewed_history(seed);
	assert_non_null(repo = repo_open(NULL, &err));
	for (size_t i = 0; i < 5000; i++) {
		size_t tips[] = { random_below(&seed, SKEWED_COMMITS),
				  random_below(&seed, SKEWED_COMMITS) };

		unknowing.credit = 0;
		assert_string_equal(list_bases(&knowing, repo, tips),
				    list_bases(&unknowing, repo, tips));
	}
	merge_graph_free(unknowing.graph);
	merge_graph_free(knowing.graph);
	merger_release(&unknowing);
	merger_release(&knowing);
	repo_free(repo);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(edits_and_modes_equal_git, enter_repository,
						leave_repository),
		cmocka_unit_test_setup_teardown(renames_equal_git, enter_repository,
						leave_repository),
		cmocka_unit_test_setup_teardown(ending_a_search_early_changes_no_base,
						enter_repository, leave_repository),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
