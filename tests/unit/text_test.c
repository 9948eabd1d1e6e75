#include "commitgate/base/date.h"
#include "commitgate/base/file.h"
#include "commitgate/base/regex.h"
#include "commitgate/base/utf8.h"
#include "commitgate/commit/commit.h"
#include "support.h"

static void lengths_count_what_people_see(void **state)
{
	(void)state;
	assert_int_equal(utf8_length(SPAN("e\u0301水\U0001F469\u200d\U0001F527")), 3);
	assert_span(utf8_skip(SPAN("e\u0301x"), 1), "x");
	assert_span(utf8_repair(&test_arena, SPAN("12345678a\xff\xc3")), "12345678a\ufffd\ufffd");
	assert_span(utf8_fold(&test_arena, SPAN(" E\u0301MILE\u00a0 Straße ")),
		    "\u00e9mile strasse");
}

static void plain_text_is_told_at_every_length_and_place(void **state)
{
	char text[50];

	(void)state;
	for (size_t length = 1; length < sizeof(text); length++) {
		for (size_t at = 0; at < length; at++) {
			for (int byte = 0; byte < 256; byte++) {
				memset(text, 'a', sizeof(text));
				text[at] = (char)byte;
				assert_int_equal(utf8_is_plain((struct span){ text, length }),
						 (byte >= ' ' && byte <= '~') || byte == '\t' ||
							 byte == '\n');
			}
		}
	}
}

static void globs_match_as_documented(void **state)
{
	static const struct {
		const char *glob, *path;
		int matches;
	} cases[] = {
		{ "docs/**", "docs/a/b.c", 1 }, { "docs/**", "src/docs/a", 0 },
		{ "docs/**", "docs2/a", 0 },	{ "*.md", "a/b/c.md", 1 },
		{ "*.md", "c.md", 1 },		{ "*.md", "x.md/evil.c", 0 },
		{ "*.md", "a.md\n", 0 },	{ "/*.md", "a/b.md", 0 },
		{ "docs", "a/docs/b", 1 },	{ "docs/", "docs", 0 },
		{ "docs/", "docs/a", 1 },	{ "docs/*", "docs/a/b", 0 },
		{ "src/**/*.c", "src/a.c", 1 }, { "**", "a/b", 1 },
		{ "./é d/*", "é d/\xff", 1 },	{ "[ab].c", "x/b.c", 1 },
		{ "a.c", "xa.c", 0 },
	};
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct regex *glob =
			regex_compile(&test_arena, span_of(cases[i].glob), REGEX_PATH_GLOB, &err);

		assert_non_null(glob);
		if (regex_search(glob, span_of(cases[i].path), NULL, &err) != cases[i].matches)
			fail_msg("%s on %s", cases[i].glob, cases[i].path);
	}
}

static int search_repeated(const char *pattern, char c, size_t count, const char *ending)
{
	struct buf subject = { 0 };
	struct error err;

	buf_repeat(&subject, c, count);
	buf_puts(&subject, ending);
	return regex_search(regex_compile(&test_arena, span_of(pattern), REGEX_PATTERN, &err),
			    buf_finish(&subject, &test_arena), NULL, &err);
}

static void patterns_have_bounded_work(void **state)
{
	(void)state;
	assert_int_equal(search_repeated("^(a+)+$", 'a', 50, "!"), -1);
	assert_int_equal(search_repeated("[a-z]+[0-9]", 'a', 500000, "!"), -1);
	assert_int_equal(search_repeated("^(.|\\n)*$", 'a', 2000, ""), 1);
	assert_int_equal(search_repeated("\\bPROJ-\\d+", 'a', 4000000, " PROJ-1"), 1);
}

static void dates_are_strict(void **state)
{
	char text[DATE_SIZE];
	int64_t time;

	(void)state;
	assert_true(date_parse("2024-02-29T01:00:00+01:00", &time));
	assert_int_equal(time, 1709164800);
	assert_true(date_parse_relative("2 weeks ago", time, &time));
	date_format(time, text);
	assert_string_equal(text, "2024-02-15");
	assert_false(date_parse("2023-02-29", &time));
	assert_false(date_parse("01/02/2024", &time));
	assert_false(date_parse_relative("2 fortnights ago", 0, &time));
}

static void paths_join_as_text(void **state)
{
	(void)state;
	assert_string_equal(path_join(&test_arena, "a/b", "../c/./d"), "a/c/d");
	assert_string_equal(path_join(&test_arena, "a", "../../c"), "../c");
	assert_string_equal(path_join(&test_arena, "a", "/x//y/"), "/x/y");
}

static void mailmap_equals_git(void **state)
{
	static const char text[] =
		"# comment\nAnn Test <ann@example.test>\n<bo@example.test> <OLD@example.test>\n"
		"Cy #1 <cy@example.test> cy <shared@example.test>\nDi Test <di@example.test> "
		"<di@old.test> # note\n";
	static const char *const people[] = {
		"a <ANN@example.test>",	    "Bo <old@example.test>", "CY <shared@example.test>",
		"Ed <shared@example.test>", "d <di@old.test>",	     "x <x@example.test>"
	};
	struct mailmap mailmap = { 0 };
	struct error err;

	(void)state;
	mailmap_parse(&mailmap, &test_arena, span_of(text));
	assert_int_equal(file_write("map", span_of(text), 0, &err), 0);
	for (size_t i = 0; i < COUNT_OF(people); i++) {
		struct identity who;

		identity_parse(span_of(people[i]), &who);
		assert_span(
			span_trim(
				GIT(NO_SPAN, "-c", "mailmap.file=map", "check-mailmap", people[i])),
			identity_format(&test_arena, mailmap_resolve(&mailmap, &test_arena, who)));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(lengths_count_what_people_see),
		cmocka_unit_test(plain_text_is_told_at_every_length_and_place),
		cmocka_unit_test(globs_match_as_documented),
		cmocka_unit_test(patterns_have_bounded_work),
		cmocka_unit_test(dates_are_strict),
		cmocka_unit_test(paths_join_as_text),
		cmocka_unit_test_setup_teardown(mailmap_equals_git, enter_repository,
						leave_repository),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
