#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "commitgate/base/date.h"
#include "commitgate/base/digest.h"
#include "commitgate/base/file.h"
#include "commitgate/base/process.h"
#include "commitgate/base/utf8.h"
#include "support.h"

static struct error err;
static struct arena scratch;

static int enter_scratch(void **state)
{
	(void)state;
	return os_change_directory(directory_temporary(&scratch, &err));
}

static int leave_scratch(void **state)
{
	(void)state;
	arena_release(&scratch);
	return os_change_directory("/");
}

static struct span content_of(const char *path)
{
	struct span content = NO_SPAN;

	file_read(&test_arena, path, MEBIBYTE, &content, &err);
	return content;
}

static void paths_are_joined_as_text(void **state)
{
	static const char *const cases[][3] = {
		{ "a", "b", "a/b" },	{ "/", "b", "/b" },	    { "a/", "/b/./c/", "/b/c" },
		{ "a", "../..", ".." }, { "/a/b", "../c", "/a/c" }, { "a", "..", "" },
		{ "", "a//b", "a/b" },	{ "/a", "..", "/" },	    { "..", "../a", "../../a" },
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(path_join(&test_arena, cases[i][0], cases[i][1]), cases[i][2]);
	assert_string_equal(path_directory(&test_arena, "/a"), "/");
	assert_string_equal(path_directory(&test_arena, "a"), "");
	assert_string_equal(path_below("/a", "/a/b"), "b");
	assert_string_equal(path_below("/", "/a"), "a");
	assert_null(path_below("/a", "/ab"));
}

static void links_in_a_work_tree_are_not_written_through(void **state)
{
	static const char *const planted[] = { "tree/file", "tree/up/outside", "tree/dangling" };

	(void)state;
	assert_int_equal(directory_make("tree/.git", &err) |
				 file_write("outside", SPAN("a"), 0, &err) |
				 symlink("../outside", "tree/file") | symlink("..", "tree/up") |
				 symlink("../new", "tree/dangling"),
			 0);
	for (size_t i = 0; i < COUNT_OF(planted); i++) {
		assert_int_equal(file_write(planted[i], SPAN("b"), 0, &err), -1);
		assert_int_equal(file_append(planted[i], SPAN("b"), &err), -1);
		assert_int_equal(file_lock(&scratch, planted[i], &err), -1);
		assert_non_null(strstr(err.message, "symbolic link"));
	}
	assert_span(content_of("outside"), "a");
	assert_int_equal(os_kind("new"), FILE_MISSING);
}

static void the_users_own_links_are_followed(void **state)
{
	(void)state;
	assert_int_equal(directory_make("tree/.git", &err) |
				 file_write("real", SPAN("a"), 0, &err) | symlink("real", "link") |
				 symlink("../..", "tree/.git/hooks"),
			 0);
	assert_int_equal(file_write("link", SPAN("b"), 0, &err), 0);
	assert_int_equal(file_append("tree/.git/hooks/real", SPAN("c"), &err), 0);
	assert_span(content_of("real"), "bc");
	assert_int_equal(os_kind("link"), FILE_LINK);
}

static void files_are_moved_listed_and_removed(void **state)
{
	struct directory_names names;

	(void)state;
	assert_int_equal(file_write("b", SPAN("b"), 0, &err) | file_write("c", SPAN("c"), 0, &err),
			 0);
	assert_int_equal(file_write("b", SPAN("x"), FILE_MUST_BE_NEW, &err), -1);
	assert_int_equal(file_rename("c", "b", FILE_MUST_BE_NEW, &err), -1);
	assert_int_equal(file_rename("c", "a", FILE_MUST_BE_NEW, &err), 0);
	assert_int_equal(directory_make("a/x", &err), -1);
	assert_int_equal(directory_list(&test_arena, ".", &names, &err), 1);
	assert_int_equal(names.n, 2);
	assert_string_equal(names.at[0], "a");
	assert_int_equal(file_remove("a", &err), 0);
	assert_int_equal(file_remove("a", &err), 0);
	assert_int_equal(directory_list(&test_arena, "a", &names, &err), 0);
}

static void a_temporary_program_runs_and_then_is_gone(void **state)
{
	struct arena arena = { 0 };
	const char *path =
		file_temporary(&arena, "ci/x", SPAN("#!/bin/sh\necho hi\n"), FILE_EXECUTABLE, &err);
	const char *directory = path_directory(&test_arena, path);
	struct process process = { .argv = PROCESS_LIST(path) };

	(void)state;
	assert_true(os_is_executable(path));
	assert_int_equal(process_run(&process, &test_arena, &err), 0);
	assert_span(process.output, "hi\n");
	arena_release(&arena);
	assert_int_equal(os_kind(directory), FILE_MISSING);
}

static void lengthen_under_lock(void)
{
	struct arena arena = { 0 };

	file_lock(&arena, "count", &err);
	file_write("count", span_of(arena_format(&arena, "%.*sx", SPAN_ARG(content_of("count")))),
		   0, &err);
	arena_release(&arena);
}

static void a_lock_loses_no_update(void **state)
{
	enum {
		WRITERS = 4,
		ROUNDS = 10
	};

	(void)state;
	for (int i = 0; i < WRITERS; i++) {
		if (fork())
			continue;
		for (int round = 0; round < ROUNDS; round++)
			lengthen_under_lock();
		_exit(0);
	}
	while (wait(NULL) > 0)
		continue;
	assert_int_equal(content_of("count").n, WRITERS * ROUNDS);
	assert_int_equal(os_kind("count.commitgate-lock"), FILE_MISSING);
}

static void a_file_can_be_mapped(void **state)
{
	struct span mapped;

	(void)state;
	assert_int_equal(file_write("a", SPAN("abc"), 0, &err), 0);
	mapped = os_map("a");
	assert_span(mapped, "abc");
	os_unmap(mapped);
	assert_null(os_map("b").p);
}

static void text_is_encoded_exactly_or_not_at_all(void **state)
{
	(void)state;
	assert_span(utf8_encode(&test_arena, SPAN("café"), "ISO-8859-1"), "caf\xe9");
	assert_span(utf8_encode(&test_arena, SPAN("あ"), "ISO-2022-JP"), "\033$B$\"\033(B");
	assert_null(utf8_encode(&test_arena, SPAN("あ"), "ISO-8859-1").p);
	assert_null(utf8_encode(&test_arena, SPAN("a"), "no-such").p);
}

static void digests_match_the_standards(void **state)
{
	struct buf bytes = { 0 };

	(void)state;
	assert_string_equal(sha256_hex(&test_arena, SPAN("abc")),
			    "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
	assert_true(base64_decode(&bytes, SPAN("Zm9vYg==")));
	assert_false(base64_decode(&bytes, SPAN("Zm*v")));
	assert_span(buf_finish(&bytes, &test_arena), "foob");
}

static void dates_agree_with_the_c_library(void **state)
{
	uint64_t seed = 1;

	(void)state;
	for (int i = 0; i < 20000; i++) {
		time_t when = (time_t)random_below(&seed, 200000) * DAY +
			      (time_t)random_below(&seed, DAY);
		char ours[DATE_SIZE], theirs[64];
		struct tm fields;
		int64_t parsed;

		strftime(theirs, sizeof(theirs), "%FT%T-01:30", gmtime_r(&when, &fields));
		date_format(when, ours);
		assert_memory_equal(ours, theirs, DATE_SIZE - 1);
		assert_true(date_parse(theirs, &parsed));
		assert_int_equal(parsed, when + 5400);
		fields.tm_mon -= 14;
		assert_true(date_parse_relative("14 months ago", when, &parsed));
		assert_int_equal(parsed, timegm(&fields));
	}
}

static int compare_first_byte(const void *a, const void *b)
{
	return *(const char *)a - *(const char *)b;
}

static void sorting_keeps_the_order_of_equals(void **state)
{
	char pairs[] = "c1a1b1a2c2b2a3";

	(void)state;
	memory_sort(pairs, strlen(pairs) / 2, 2, compare_first_byte);
	assert_string_equal(pairs, "a1a2a3b1b2c1c2");
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(paths_are_joined_as_text),
		IN_SCRATCH(links_in_a_work_tree_are_not_written_through),
		IN_SCRATCH(the_users_own_links_are_followed),
		IN_SCRATCH(files_are_moved_listed_and_removed),
		cmocka_unit_test(a_temporary_program_runs_and_then_is_gone),
		IN_SCRATCH(a_lock_loses_no_update),
		IN_SCRATCH(a_file_can_be_mapped),
		cmocka_unit_test(text_is_encoded_exactly_or_not_at_all),
		cmocka_unit_test(digests_match_the_standards),
		cmocka_unit_test(dates_agree_with_the_c_library),
		cmocka_unit_test(sorting_keeps_the_order_of_equals),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
