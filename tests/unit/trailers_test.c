#include "commitgate/commit/trailers.h"
#include "support.h"

static const char *listed_trailers(struct span message)
{
	struct span block = trailers_block(message);
	struct trailer trailer;
	struct buf out = { 0 };

	while (trailers_next(&block, &trailer))
		buf_format(&out, "%.*s: %.*s\n", SPAN_ARG(trailer.key),
			   SPAN_ARG(trailer_unfold(&test_arena, &trailer)));
	return buf_finish(&out, &test_arena).p;
}

static void random_messages_equal_git(void **state)
{
	enum {
		MESSAGES = 6000
	};
	static const char *const lines[] = {
		"",
		"",
		"",
		"",
		"  ",
		"Some prose.",
		"More prose: with a colon",
		"Signed-off-by: Ann Test <ann@example.test>",
		"signed-off-by: Bo Test <bo@example.test>",
		"Signed-off-by:Ann",
		"Fixes:",
		"Fixes #1",
		"K:v",
		"K : v",
		"Key_1: v",
		" indented: v",
		"\tcontinued",
		"  continued too",
		"# comment",
		"#",
		"---",
		"--- a/file",
		"---------",
		"Conflicts:",
		"\tsrc/pump.c",
		"(cherry picked from commit 1234567)",
		"BREAKING CHANGE: x",
		"Link: https://example.test/",
		": v",
		"# ------------------------ >8 ------------------------",
	};
	struct span messages[MESSAGES], answers, answer;
	struct buf stream = { 0 };
	uint64_t seed = 7;

	(void)state;
	for (size_t i = 0; i < MESSAGES; i++) {
		struct buf message = { 0 };

		buf_puts(&message, i % 9 ? "Title\n" : i % 2 ? "\nTitle: v\n" : "Title\n\n");
		for (size_t k = random_below(&seed, 9); k > 0; k--)
			buf_format(&message, "%s\n", RANDOM_PICK(&seed, lines));
		messages[i] = buf_finish(&message, &test_arena);
		buf_format(&stream,
			   "commit refs/heads/main\ncommitter Ann Test <ann@example.test> 1 "
			   "+0000\ndata %zu\n%s\n",
			   messages[i].n, messages[i].p);
	}
	GIT(buf_finish(&stream, &test_arena), "fast-import", "--quiet");
	answers =
		GIT(NO_SPAN, "log", "--reverse", "-z", "--format=%(trailers:only,unfold)", "main");
	for (size_t i = 0; i < MESSAGES; i++) {
		assert_true(span_next(&answers, '\0', &answer));
		if (!span_equal(answer, span_of(listed_trailers(messages[i]))))
			fail_msg("git has\n%.*sbut we have\n%sin\n%s", SPAN_ARG(answer),
				 listed_trailers(messages[i]), messages[i].p);
	}
}

static void a_bare_url_is_prose(void **state)
{
	(void)state;
	assert_string_equal(listed_trailers(SPAN("Title\n\nhttps://example.test/\n")), "");
}

static void find_wants_a_line_of_its_own(void **state)
{
	struct span text = SPAN("Not-Signed-off-by: a\nsee Signed-off-by: b\nx\rSigned-off-by: c\n "
				" SIGNED-OFF-BY : d\nSigned-off-by: e");
	struct trailer found;

	(void)state;
	assert_true(trailers_find(&text, SIGNED_OFF_BY, &found));
	assert_span(found.value, "d");
	assert_true(trailers_find(&text, SIGNED_OFF_BY, &found));
	assert_span(found.value, "e");
	assert_false(trailers_find(&text, SIGNED_OFF_BY, &found));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(random_messages_equal_git, enter_repository,
						leave_repository),
		cmocka_unit_test(a_bare_url_is_prose),
		cmocka_unit_test(find_wants_a_line_of_its_own),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
