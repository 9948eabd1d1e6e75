/* Property tests: on random graphs, the walk equals `git rev-list` and true reachability. */
#include "commitgate/repo/tree.h"
#include "commitgate/repo/walk.h"
#include "support.h"

enum {
	COMMITS = 400,
	RANGES = 40
};
enum dates {
	ORDERED,
	EQUAL,
	JITTERED,
	RANDOM
};

static size_t parents[COMMITS][3], parent_counts[COMMITS];

static void make_graph(uint64_t *seed, enum dates dates)
{
	static const char *const paths[] = { "a",    "a.b", "a/b",   "a/b/c", "a-b",
					     "a0/x", "b/c", "b/d e", "z" };
	struct buf stream = { 0 };

	for (size_t i = 0; i < COMMITS; i++) {
		size_t times[] = { i * 10, 0, i * 10 + random_below(seed, 25),
				   random_below(seed, 5000) };

		parent_counts[i] = !i || !random_below(seed, 90) ? 0
				   : random_below(seed, 4)	 ? 1
								 : 2 + random_below(seed, 2);
		buf_format(&stream,
			   "commit refs/heads/c%zu\nmark :%zu\ncommitter Ann Test "
			   "<ann@example.test> %zu +0000\ndata <<END\ncommit %zu\nEND\n",
			   i, i + 1, 1000000 + times[dates], i);
		for (size_t k = 0; k < parent_counts[i]; k++) {
			parents[i][k] = i - 1 - random_below(seed, i < 9 ? i : 9);
			buf_format(&stream, "%s :%zu\n", k ? "merge" : "from", parents[i][k] + 1);
		}
		buf_format(&stream, "D %s\n", RANDOM_PICK(seed, paths));
		buf_format(&stream, "M 100%s inline %s\ndata 2\n%zu\n", i % 7 ? "644" : "755",
			   RANDOM_PICK(seed, paths), i % 3);
	}
	GIT(buf_finish(&stream, &test_arena), "fast-import", "--quiet");
}

static int note_visit(void *context, const struct walk_visit *visit, void **result,
		      struct error *err)
{
	(void)visit, (void)err;
	*result = context;
	return 0;
}

static const char *walked(struct repo *repo, const char *const *revisions, size_t count,
			  bool first_parent, unsigned jobs)
{
	struct range range = { .first_parent = first_parent };
	struct walk_plan plan = { .visit = note_visit, .context = repo, .jobs = jobs };
	struct buf ids = { 0 };
	struct error err;
	struct walk walk;

	assert_int_equal(range_parse(&range, repo, (char *const *)revisions, count,
				     &(struct range_spelling){ 0 }, &err),
			 0);
	assert_int_equal(walk_run(&walk, repo, &range, &plan, &err), 0);
	VEC_EACH(node, walk.commits) {
		assert_ptr_equal((*node)->result, repo);
		buf_format(&ids, "%s\n", oid_hex(&(*node)->id).text);
	}
	walk_release(&walk);
	range_release(&range);
	return buf_finish(&ids, &test_arena).p;
}

static const char *random_name(uint64_t *seed)
{
	return arena_format(&test_arena, "c%zu", random_below(seed, COMMITS));
}

static void compare_with_git(uint64_t seed, enum dates dates)
{
	struct error err;
	struct repo *repo;

	make_graph(&seed, dates);
	assert_non_null(repo = repo_open(NULL, &err));
	for (size_t i = 0; i < RANGES; i++) {
		const char *a = random_name(&seed), *b = random_name(&seed),
			   *c = random_name(&seed);
		const char *const spellings[][3] = {
			{ a },
			{ a, b },
			{ arena_format(&test_arena, "%s..%s", a, b) },
			{ arena_format(&test_arena, "%s...%s", a, b) },
			{ a, b, arena_format(&test_arena, "^%s", c) },
			{ arena_format(&test_arena, "%s^!", a) },
			{ a, arena_format(&test_arena, "^%s", b),
			  arena_format(&test_arena, "^%s", c) },
		};
		const char *const *revisions = spellings[i % COUNT_OF(spellings)];
		bool first_parent = i % 5 == 4;

		assert_string_equal(walked(repo, revisions, 1U + !!revisions[1] + !!revisions[2],
					   first_parent, 1 + (unsigned)i % 4),
				    GIT(NO_SPAN, "rev-list",
					first_parent ? "--first-parent" : "--max-count=-1",
					revisions[0], revisions[1], revisions[2])
					    .p);
	}
	repo_free(repo);
}

static void equals_git_with_ordered_dates(void **state)
{
	(void)state;
	compare_with_git(1, ORDERED);
}

static void equals_git_with_equal_dates(void **state)
{
	(void)state;
	compare_with_git(2, EQUAL);
}

static void equals_git_with_jittered_dates(void **state)
{
	(void)state;
	compare_with_git(3, JITTERED);
}

static void mark_ancestors(bool *marks, size_t tip)
{
	marks[tip] = true;
	for (size_t i = tip + 1; i-- > 0;)
		for (size_t k = 0; marks[i] && k < parent_counts[i]; k++)
			marks[parents[i][k]] = true;
}

static void no_dates_can_hide_a_commit(void **state)
{
	uint64_t seed = 4;
	struct error err;
	struct repo *repo;

	(void)state;
	make_graph(&seed, RANDOM);
	assert_non_null(repo = repo_open(NULL, &err));
	for (size_t i = 0; i < RANGES; i++) {
		size_t base = random_below(&seed, COMMITS), tip = random_below(&seed, COMMITS);
		const char *revision = arena_format(&test_arena, "c%zu..c%zu", base, tip),
			   *ids = walked(repo, &revision, 1, false, 2);
		bool from_base[COMMITS] = { 0 }, from_tip[COMMITS] = { 0 };
		struct oid id;

		mark_ancestors(from_base, base);
		mark_ancestors(from_tip, tip);
		for (size_t k = 0; k < COMMITS; k++) {
			if (!from_tip[k] || from_base[k])
				continue;
			assert_true(repo_ref(repo, arena_format(&test_arena, "refs/heads/c%zu", k),
					     &id));
			assert_non_null(strstr(ids, oid_hex(&id).text));
		}
	}
	repo_free(repo);
}

static void changed_paths_equal_git(void **state)
{
	struct tree_cache cache = { 0 };
	uint64_t seed = 5;
	struct error err;
	struct repo *repo;

	(void)state;
	make_graph(&seed, ORDERED);
	assert_non_null(repo = repo_open(NULL, &err));
	for (size_t i = 120; i-- > 0;) {
		const char *name = arena_format(&test_arena, "refs/heads/c%zu", i);
		struct path_list paths = { 0 };
		struct commit_header header;
		struct buf listed = { 0 };
		struct object object;
		struct oid id;

		assert_true(repo_ref(repo, name, &id));
		assert_int_equal(
			reader_require_commit(repo_reader(repo), &id, &object, &header, &err), 0);
		assert_int_equal(tree_changed_paths(repo_reader(repo), &cache, &header, NULL,
						    &test_arena, &paths, &err),
				 0);
		VEC_EACH(path, paths)
			buf_format(&listed, "%s\n", path->p);
		assert_span(
			buf_finish(&listed, &test_arena),
			GIT(NO_SPAN, "diff-tree", "-r", "--name-only", "--no-commit-id",
			    parent_counts[i] ? arena_format(&test_arena, "%s^", name) : "--root",
			    name)
				.p);
		object_release(&object);
		VEC_RELEASE(paths);
	}
	tree_cache_release(&cache);
	repo_free(repo);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(equals_git_with_ordered_dates, enter_repository,
						leave_repository),
		cmocka_unit_test_setup_teardown(equals_git_with_equal_dates, enter_repository,
						leave_repository),
		cmocka_unit_test_setup_teardown(equals_git_with_jittered_dates, enter_repository,
						leave_repository),
		cmocka_unit_test_setup_teardown(no_dates_can_hide_a_commit, enter_repository,
						leave_repository),
		cmocka_unit_test_setup_teardown(changed_paths_equal_git, enter_repository,
						leave_repository),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
