/* A place in the message that rules read leads back to the same text in the stored one. */
#include "commitgate/commit/commit.h"
#include "support.h"

static void expect_stored(const char *stored, const char *encoding, const char *word,
			  const char *stored_word)
{
	struct commit commit = { 0 };
	const char *at;
	size_t start;

	commit_set_encoded_message(&commit, &test_arena, span_of(stored), span_of(encoding));
	assert_non_null(at = span_find(commit.message, span_of(word)));
	start = commit_stored_offset(&commit, at);
	assert_int_equal(start, strstr(stored, stored_word) - stored);
	assert_int_equal(commit_stored_offset(&commit, at + strlen(word)) - start,
			 strlen(stored_word));
}

static void other_encodings_are_counted_in_their_own_bytes(void **state)
{
	(void)state;
	expect_stored("Caf\xe9\r\n\r\nna\xefve pump\r\n", "ISO-8859-1", "naïve", "na\xefve");
	expect_stored("\x93\xfa\x96\x7b pump\n", "SHIFT_JIS", "pump", "pump");
}

static void marks_line_ends_and_bad_bytes_are_counted(void **state)
{
	static const char *const pieces[] = { "a",   " ", "\n",	  "\r\n",    "\r\r\n",
					      "\r-", "é", "\xff", "\xe2\x82" };
	uint64_t seed = 1;

	(void)state;
	for (int round = 0; round < 2000; round++) {
		struct buf text = { 0 };

		buf_puts(&text, random_below(&seed, 4) ? "" : "\xef\xbb\xbf");
		for (size_t i = 0, place = random_below(&seed, 12); i < 12; i++)
			buf_puts(&text, i == place ? "pump" : RANDOM_PICK(&seed, pieces));
		expect_stored(buf_finish(&text, &test_arena).p, NULL, "pump", "pump");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(other_encodings_are_counted_in_their_own_bytes),
		cmocka_unit_test(marks_line_ends_and_bad_bytes_are_counted),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
