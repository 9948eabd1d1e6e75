/* The grammar of titles, and the marks that forges add to them. */
#include "commitgate/commit/commit.h"
#include "commitgate/commit/title.h"
#include "support.h"

static void tags_are_read_in_every_form(void **state)
{
	static const char *const titles[] = { "[a][b] x", "[a] [b] x", "[a/b] x", "[a, b]: x",
					      "[a][ci skip][ b ]x" };

	(void)state;
	for (size_t i = 0; i < COUNT_OF(titles); i++) {
		struct tag_reader reader = { .rest = span_of(titles[i]) };
		struct buf tags = { 0 };
		struct span tag;

		while (tags_next(&reader, &tag))
			buf_join(&tags, "+", tag);
		assert_span(buf_finish(&tags, &test_arena), "a+b");
		assert_span(reader.rest, "x");
	}
}

static bool is_wip(const char *subject)
{
	struct title title = title_parse(span_of(subject), NULL);

	return title_wip_mark(&title).p;
}

static void finished_work_is_not_wip(void **state)
{
	static const char *const titles[] = { "Wipe the cache",
					      "wip.c: fix a leak",
					      "Draft the release notes",
					      "Remove the WIP label",
					      "Do not merge empty cells",
					      "fix: do not merge empty cells",
					      "docs: add the plan (draft)",
					      "ci: skip [WIP] branches" };

	(void)state;
	for (size_t i = 0; i < COUNT_OF(titles); i++)
		assert_false(is_wip(titles[i]));
}

static void a_wip_mark_is_found_behind_every_lead(void **state)
{
	static const char *const leads[] = { "",     "feat: ",	    "feat(a)!: ",
					     "[a] ", "net: ipv4: ", "[a] fix: " };
	static const char *const marks[] = {
		"wip",	   "WIP on main: x", "(WIP) x",		 "x [wip]",
		"[WIP] x", "DO NOT MERGE x", "x [DO NOT MERGE]", "x - WIP"
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(leads); i++)
		for (size_t k = 0; k < COUNT_OF(marks); k++)
			assert_true(is_wip(arena_format(&test_arena, "%s%s", leads[i], marks[k])));
	assert_true(is_wip("Draft: x"));
}

static void the_description_follows_tags_and_areas(void **state)
{
	static const struct {
		const char *title, *area, *description;
	} cases[] = {
		{ "[a] net: ipv4: stop it", "net: ipv4", "stop it" },
		{ "diff, log: stop it", "diff, log", "stop it" },
		{ "git gui: stop it", "git gui", "stop it" },
		{ "Git::SVN: stop it", "Git::SVN", "stop it" },
		{ "fix(a b): stop it", "fix(a b)", "stop it" },
		{ "Fix crash: stop it", "", "Fix crash: stop it" },
		{ "see the log: stop it", "", "see the log: stop it" },
		{ "drop std::vector", "", "drop std::vector" },
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct title title = title_parse(span_of(cases[i].title),
						 &(struct title_grammar){ .areas = true });

		assert_span(title.area, cases[i].area);
		assert_span(title.description, cases[i].description);
	}
}

static void a_squash_keeps_the_subject_on_every_forge(void **state)
{
	static const char *const subjects[] = { "fix: stop it", "Revert \"fix: a (b)\"", "水 (#a)",
						"[a] b." };
	static const struct {
		const char *before, *after;
	} forges[] = {
		{ "", " (#41)\n" },
		{ "", " (#7) (#41)\n" },
		{ "", " (!41)\n" },
		{ "", " (group/sub/my-project!41)\n" },
		{ "", " (pull request #41)\n" },
		{ "Merged PR 41: ", "\n" },
		{ "Pull request #41: ", "\n\nMerge in A/b from topic to main\n" },
		{ "Merged in fix/leak (pull request #41)\n\n", "\n\n* one\n" },
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(subjects); i++) {
		for (size_t k = 0; k < COUNT_OF(forges); k++) {
			struct commit commit = { 0 };

			commit_set_message(
				&commit, &test_arena,
				span_of(arena_format(&test_arena, "%s%s%s", forges[k].before,
						     subjects[i], forges[k].after)));
			assert_span(commit.subject, subjects[i]);
			assert_span(commit.request, "41");
			assert_int_equal(commit.is_revert, i == 1);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(tags_are_read_in_every_form),
		cmocka_unit_test(finished_work_is_not_wip),
		cmocka_unit_test(a_wip_mark_is_found_behind_every_lead),
		cmocka_unit_test(the_description_follows_tags_and_areas),
		cmocka_unit_test(a_squash_keeps_the_subject_on_every_forge),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
