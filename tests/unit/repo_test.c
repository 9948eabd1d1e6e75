/* Repositories that are opened by path, from several threads, through libgit2 and through git. */
#include <pthread.h>

#include "commitgate/base/file.h"
#include "commitgate/repo/walk.h"
#include "support.h"

enum {
	THREADS = 4,
	ROUNDS = 3
};

static void make_repository(const char *path, const char *format)
{
	GIT(NO_SPAN, "init", "-q", "--bare", "--initial-branch=main", "--object-format", format,
	    path);
	GIT(SPAN("commit refs/heads/main\ncommitter Ann Test <ann@example.test> 1 +0000\ndata 0\n"
		 "commit refs/heads/main\ncommitter Ann Test <ann@example.test> 2 +0000\ndata 0\n"),
	    "--git-dir", path, "fast-import", "--quiet");
}

static size_t count_commits(const char *path)
{
	struct range range = { 0 };
	struct walk walk = { 0 };
	struct error err;
	struct repo *repo = repo_open(path, &err);
	size_t count = 0;

	if (repo && repo_ref_tips(repo, "refs/heads/*", &range.include, &err) == 0 &&
	    walk_run(&walk, repo, &range, &(struct walk_plan){ 0 }, &err) == 0)
		count = walk.commits.n;
	walk_release(&walk);
	range_release(&range);
	repo_free(repo);
	return count;
}

static void *count_in_both(void *total)
{
	for (int round = 0; round < ROUNDS; round++)
		*(size_t *)total += count_commits("old") + count_commits("new");
	return NULL;
}

static void threads_open_repositories_at_once(void **state)
{
	size_t totals[THREADS] = { 0 };
	pthread_t threads[THREADS];

	(void)state;
	make_repository("old", "sha1");
	make_repository("new", "sha256");
	/* These are for the repository that git would find, and must not touch one that is named.
	 */
	os_set_environment("GIT_DIR", "/nonexistent");
	os_set_environment("GIT_OBJECT_DIRECTORY", "/nonexistent");
	for (size_t i = 0; i < THREADS; i++)
		assert_int_equal(pthread_create(&threads[i], NULL, count_in_both, &totals[i]), 0);
	for (size_t i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	os_set_environment("GIT_DIR", NULL);
	os_set_environment("GIT_OBJECT_DIRECTORY", NULL);
	for (size_t i = 0; i < THREADS; i++)
		assert_int_equal(totals[i], 4 * ROUNDS);
}

static void assert_damage_is_seen(const char *path)
{
	struct error err;
	struct repo *repo = repo_open(path, &err);
	struct oid id;

	assert_non_null(repo);
	assert_int_equal(repo_find_ref(repo, "refs/heads/main", &id, &err), -1);
	assert_int_equal(repo_find_ref(repo, "refs/heads/other", &id, &err), 0);
	assert_string_equal(repo_default_branch(repo, NULL), "main");
	repo_free(repo);
}

static void a_damaged_ref_is_not_a_missing_one(void **state)
{
	static const char *const formats[] = { "sha1", "sha256" };
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		make_repository(formats[i], formats[i]);
		assert_int_equal(
			file_write(arena_format(&test_arena, "%s/refs/heads/main", formats[i]),
				   SPAN("rubbish\n"), 0, &err),
			0);
		assert_damage_is_seen(formats[i]);
	}
}

/* libgit2 1.5 leaks the data of each regex that does not match. These tests run none of ours. */
/* NOLINTBEGIN: this is LeakSanitizer's name. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
	return "leak:libpcre2-8";
}
/* NOLINTEND */

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(threads_open_repositories_at_once, enter_repository,
						leave_repository),
		cmocka_unit_test_setup_teardown(a_damaged_ref_is_not_a_missing_one,
						enter_repository, leave_repository),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
