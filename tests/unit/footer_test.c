/* Where the body ends and the footer starts. */
#include "commitgate/commit/footer.h"
#include "support.h"

static struct footer footer_of(const char *body, const char *gap, const char *footer)
{
	struct commit commit = { 0 };

	commit_set_message(
		&commit, &test_arena,
		span_of(arena_format(&test_arena, "Title\n\n%s%s%s\n", body, gap, footer)));
	return footer_parse(&commit);
}

static const char *const bodies[] = {
	"The seal was worn.",
	"Problem: the seal was worn.\n\nSolution: fit a new one.",
	"Refs: #7\n\nThe seal was worn.",
	"  indented\n\nFixes #7 by fitting a new seal.",
	"A new seal\nfixes #7",
};

static const char *const entries[] = {
	"BREAKING CHANGE: the bypass\nis gone",
	"BREAKING-CHANGE: none",
	"Closes #7, #8 and a/b#9.",
	"Resolves PROJ-7",
	"Refs: #7",
	"Fixes: 1234567 (\"Add\n the pump\")",
	"See merge request a/b!7",
	"Related work items: #7",
	"Signed-off-by: Ann Test <ann@example.test>\n[bo: fitted the seal]",
};

static void any_run_of_entries_is_the_footer(void **state)
{
	static const char *const gaps[] = { "\n", "\n\n" };
	uint64_t seed = 1;

	(void)state;
	for (int round = 0; round < 500; round++) {
		const char *body = RANDOM_PICK(&seed, bodies), *text = RANDOM_PICK(&seed, entries);
		struct footer footer;

		for (size_t more = random_below(&seed, 4); more; more--) {
			const char *gap = RANDOM_PICK(&seed, gaps);

			text = arena_format(&test_arena, "%s%s%s", text, gap,
					    RANDOM_PICK(&seed, entries));
		}
		footer = footer_of(body, "\n\n", text);
		assert_span(footer.body, body);
		assert_span(footer.text, text);
		assert_false(footer.crowded);
	}
}

static void an_entry_that_touches_prose_is_crowded(void **state)
{
	(void)state;
	for (size_t i = 0; i < COUNT_OF(entries); i++) {
		struct footer footer = footer_of(bodies[0], "\n", entries[i]);

		assert_span(footer.text, entries[i]);
		assert_true(footer.crowded);
	}
}

static void nobody_is_to_blame_for_the_place_of_a_cherry_pick_note(void **state)
{
	(void)state;
	assert_false(footer_of(bodies[0], "\n", "(cherry picked from commit 1234567)").crowded);
}

static void a_note_that_starts_on_a_later_line_runs_on(void **state)
{
	(void)state;
	assert_span(footer_of("Text.", "\n\n", "BREAKING CHANGE:\n\nIt is gone.\n\nUse the valve.")
			    .body,
		    "Text.");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_run_of_entries_is_the_footer),
		cmocka_unit_test(an_entry_that_touches_prose_is_crowded),
		cmocka_unit_test(nobody_is_to_blame_for_the_place_of_a_cherry_pick_note),
		cmocka_unit_test(a_note_that_starts_on_a_later_line_runs_on),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
