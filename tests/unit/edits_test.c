/* Safe edits on random messages: they end, and what the message says stays. */
#include "commitgate/judge/judge.h"
#include "support.h"

static const char policy_text[] =
	"rules: {conventional: , title-case: {style: lower-first}, title-punctuation: , "
	"title-tags: ,"
	" blank-line: {before-trailers: true}, whitespace: {body: [trailing, tab]}, "
	"hidden-unicode: ,"
	" body-line-length: {max: 40, exempt: []}, trailers: {style: true, placement: true},"
	" squash-message: {max-repeats: 1}}";

#define BO "Bo Test <bo@example.test>"

static const char *const titles[] = { "fix: stop it", " Feature :Stop it..",
				      "FIX(a)：HEAD\tmoves. (#7)", "【a】docs (b) Élan!",
				      "fix: stop \u200bit, " };
static const char *const words[] = { "the",	  "seal",  "was", "worn",	"through,",
				     "and",	  "so",	   "it",  "leaks.",	"Fixes",
				     "#7",	  "-",	   "1.",  "Note:",	"---",
				     "[skip ci]", "`a b`", "水",  "le\u200bak", "[ci\u200b skip]" };
/* These must come through whole. */
static const char *const fixed_lines[] = {
	"    if (seal) { drain(the_pump, and_the_valve, now); }",
	"> the seal was worn right through and so it leaks",
	"```\nthe seal was worn right through and so it leaks\n```",
	"https://example.test/the/seal/was/worn/right/through",
	"I, " BO ", hereby add my Signed-off-by to this commit: 1234567",
	"Singed-off-by: " BO,
	"Signed-\u200boff-by: " BO,
};
static const char *const other_lines[] = { "",
					   "",
					   " ",
					   "* updated",
					   "Refs: #7",
					   "acked-By:" BO,
					   "Reviewd-by: " BO,
					   "Signed-off-by: " EXAMPLE_AUTHOR };

static struct span random_message(uint64_t *seed)
{
	struct buf out = { 0 };

	buf_format(&out, "%s\n", RANDOM_PICK(seed, titles));
	for (size_t lines = random_below(seed, 10); lines; lines--) {
		size_t kind = random_below(seed, 5);

		if (kind == 0) {
			buf_puts(&out, RANDOM_PICK(seed, fixed_lines));
		} else if (kind < 3) {
			buf_puts(&out, RANDOM_PICK(seed, other_lines));
		} else {
			buf_puts(&out, kind == 3 ? "it is" : "- it is");
			for (size_t more = random_below(seed, 20); more; more--)
				buf_format(
					&out, " %s",
					words[random_below(seed, more % 4 ? 9 : COUNT_OF(words))]);
		}
		buf_putc(&out, '\n');
	}
	return buf_finish(&out, &test_arena);
}

/* Applies one of the edits, since each has to be safe alone. False if there is none. */
static bool edit_once(const struct policy *policy, struct span *message, uint64_t *seed)
{
	static const struct mailmap no_mailmap;
	struct criteria criteria = { .policy = policy, .mailmap = &no_mailmap };
	struct judge judge = { .criteria = &criteria, .queries = &no_repository };
	struct commit commit = { .parent_count = 1 };
	const struct edit *edit = NULL;
	struct judgement judgement;
	struct error err;
	size_t count = 0;

	identity_parse(SPAN(EXAMPLE_AUTHOR), &commit.author);
	commit_set_message(&commit, &judge.keep, *message);
	assert_int_equal(judge_commit(&judge, &commit, NULL, &judgement, &err), 0);
	for (const struct finding *finding = judgement.findings; finding; finding = finding->next)
		if (finding->edit && !random_below(seed, ++count))
			edit = finding->edit;
	if (edit)
		*message = span_of(arena_format(&test_arena, "%.*s%.*s%s", (int)edit->range.start,
						message->p, SPAN_ARG(edit->text),
						message->p + edit->range.end));
	arena_release(&judge.scratch);
	arena_release(&judge.keep);
	return count > 0;
}

static size_t count_of(struct span text, const char *wanted)
{
	size_t count = 0;

	for (const char *at; (at = span_find(text, span_of(wanted))); count++)
		text = span_between(at + 1, span_end(text));
	return count;
}

static void edits_end_and_keep_the_meaning(void **state)
{
	static const char *const kept[] = {
		"seal", "worn",	 "leaks.", "`a b`", "Fixes #7", "[skip ci]",	    "[ci skip]",
		"\n#",	"\n---", "\n- ",   "\n1. ", "\nNote:",	"Signed-off-by: Bo"
	};
	struct policy policy = { 0 };
	size_t edits = 0;
	struct error err;

	(void)state;
	assert_int_equal(policy_add_text(&policy, "test", span_of(policy_text), NULL, &err), 0);
	assert_int_equal(policy_finish(&policy, &err), 0);
	for (uint64_t round = 1; round <= 1000; round++) {
		uint64_t seed = round;
		struct span before = random_message(&seed), after = before;

		for (size_t steps = 0; edit_once(&policy, &after, &seed); edits++)
			if (++steps > 60)
				fail_msg("the edits of this do not end:\n%s", before.p);
		for (size_t i = 0; i < COUNT_OF(kept); i++)
			if (count_of(before, kept[i]) != count_of(after, kept[i]))
				fail_msg("'%s' changed from\n%s\nto\n%s", kept[i], before.p,
					 after.p);
		for (size_t i = 0; i < COUNT_OF(fixed_lines); i++)
			if (count_of(before, fixed_lines[i]) && !count_of(after, fixed_lines[i]))
				fail_msg("a line was lost from\n%s\nto\n%s", before.p, after.p);
	}
	assert_true(edits > 1000);
	policy_release(&policy);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(edits_end_and_keep_the_meaning),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
