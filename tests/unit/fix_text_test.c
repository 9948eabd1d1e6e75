/* Changes to the text of a message lose nothing that they do not mean to. */
#include "commitgate/commit/editor.h"
#include "commitgate/fix/text.h"
#include "support.h"

static struct finding *with_edit(struct finding *next, size_t start, size_t end, const char *text)
{
	struct edit *edit = ARENA_NEW(&test_arena, struct edit);

	*edit = (struct edit){ { start, end }, span_of(text) };
	return finding_new(&test_arena, (struct finding){ .next = next, .edit = edit });
}

static void edits_that_touch_are_left_for_the_next_round(void **state)
{
	struct finding *findings = with_edit(with_edit(NULL, 0, 1, "A"), 5, 6, "");

	(void)state;
	assert_span(edits_apply(&test_arena, SPAN("abcde."), findings), "Abcde");
	assert_span(edits_apply(&test_arena, SPAN("abcde."), with_edit(findings, 1, 1, "-")),
		    "Abcde");
	assert_span(edits_apply(&test_arena, SPAN("ab"),
				with_edit(with_edit(NULL, 1, 1, "-"), 1, 1, "-")),
		    "a-b");
}

static void an_excused_finding_is_not_edited(void **state)
{
	struct finding *finding = with_edit(NULL, 0, 1, "A");

	(void)state;
	finding->excuse = &(struct excuse){ .state = FINDING_WAIVED, .reason = "Agreed." };
	assert_span(edits_apply(&test_arena, SPAN("a"), finding), "a");
}

static struct span signed_off(const char *message)
{
	struct commit commit = { 0 };

	commit_set_message(&commit, &test_arena, span_of(message));
	return signoff_add(&test_arena, &commit, SPAN("Signed-off-by: A B <a@example.test>"));
}

#define LINE "Signed-off-by: A B <a@example.test>\n"

static void a_signoff_becomes_the_last_trailer(void **state)
{
	(void)state;
	assert_span(signed_off("fix: it"), "fix: it\n\n" LINE);
	assert_span(signed_off("Title\n\nBody\n\n\n"), "Title\n\nBody\n\n" LINE);
	assert_span(signed_off("Title\r\n\r\nCc: B\r\n"), "Title\r\n\r\nCc: B\r\n" LINE);
	assert_span(signed_off("Title\n\nCc: B\n\n# Conflicts:\n"),
		    "Title\n\nCc: B\n" LINE "\n# Conflicts:\n");
	assert_span(signed_off("Title\n\n" LINE "Cc: B\n"), "Title\n\n" LINE "Cc: B\n");
	assert_span(signed_off("\n"), "\n");
}

static struct span random_text(uint64_t *seed, size_t kinds)
{
	static const char *const lines[] = { "a\n", "b\n", "c\n", "\n", "a \n", " \n", "# note\n" };
	struct buf text = { 0 };

	for (size_t i = random_below(seed, 9); i > 0; i--)
		buf_puts(&text, lines[random_below(seed, kinds)]);
	return buf_finish(&text, &test_arena);
}

static struct span side(const struct changed_lines *lines, enum line_fate without)
{
	struct buf text = { 0 };

	VEC_EACH(line, *lines)
		if (line->fate != without)
			buf_format(&text, "%.*s\n", SPAN_ARG(line->text));
	return buf_finish(&text, &test_arena);
}

static void a_patched_file_gives_the_new_message_and_keeps_its_comments(void **state)
{
	const struct editor_cleanup cleanup = { .comment = SPAN("#"), .strip_comments = true };
	uint64_t seed = 1;

	(void)state;
	for (int round = 0; round < 5000; round++) {
		struct span file = random_text(&seed, 7);
		struct span old = editor_clean(&test_arena, file, &cleanup);
		struct span new = editor_clean(&test_arena, random_text(&seed, 4), &cleanup);
		struct changed_lines lines = lines_compare(&test_arena, old, new);
		struct span patched = lines_patch_file(&test_arena, file, &lines);

		assert_span(side(&lines, LINE_ADDED), old.p);
		assert_span(side(&lines, LINE_REMOVED), new.p);
		assert_span(editor_clean(&test_arena, patched, &cleanup), new.p);
		assert_int_equal(span_count(patched, '#'), span_count(file, '#'));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(edits_that_touch_are_left_for_the_next_round),
		cmocka_unit_test(an_excused_finding_is_not_edited),
		cmocka_unit_test(a_signoff_becomes_the_last_trailer),
		cmocka_unit_test(a_patched_file_gives_the_new_message_and_keeps_its_comments),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
