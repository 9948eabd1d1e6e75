/* Runs every example of every rule, through the policy loader and the judge. */
#include "commitgate/judge/programs.h"
#include "commitgate/rules/rules.h"
#include "support.h"

static int example_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	struct span rest = span_of(((const struct rule_example *)self)->paths);
	struct span *list = ARENA_ARRAY(&test_arena, struct span, rest.n + 1);

	(void)own, (void)err;
	for (*paths = (struct paths){ list, 0 }; span_next_word(&rest, &list[paths->n]);)
		paths->n++;
	return 1;
}

static int example_is_empty(void *self, struct error *err)
{
	(void)err;
	return !((const struct rule_example *)self)->paths;
}

static int example_commit(void *self, struct span id, struct commit *commit, struct error *err)
{
	(void)self, (void)err;
	*commit = (struct commit){ 0 };
	commit_set_message(commit, &test_arena, SPAN(EXAMPLE_COMMIT_TITLE "\n"));
	return span_starts(SPAN(EXAMPLE_COMMIT), id) ? LOOKUP_FOUND : LOOKUP_UNKNOWN;
}

/* Real signatures are tested end to end. Here a commit with stored bytes counts as signed. */
static int example_verify(const struct commit *commit, const struct signature_keys *keys,
			  struct span email, struct arena *arena, struct signature *result,
			  struct error *err)
{
	(void)keys, (void)email, (void)arena, (void)err;
	*result =
		(struct signature){ .status = commit->object.p ? SIGNATURE_GOOD : SIGNATURE_MISSING,
				    .is_signers = true };
	return 0;
}

static const char *locate(void *self, const char *from, const char *path, struct error *err)
{
	(void)self, (void)from, (void)err;
	return path;
}

static int read_file(void *self, const char *name, struct span *content, struct error *err)
{
	const struct rule_example *example = self;

	(void)err;
	*content = span_of(example->file ? example->file : name);
	return 1;
}

static struct finding *judge_example(const struct policy *policy,
				     const struct rule_example *example)
{
	static const struct rule_queries queries = { .changed_paths = example_paths,
						     .is_empty = example_is_empty,
						     .find_commit = example_commit,
						     .verify = example_verify };
	static const struct mailmap no_mailmap;
	struct criteria criteria = { .policy = policy,
				     .mailmap = &no_mailmap,
				     .proposal = &(struct proposal){ .branch = example->branch } };
	struct judge judge = { .criteria = &criteria,
			       .queries = &queries,
			       .queried = (void *)example };
	struct commit commit = { .parent_count = example->merge ? 2 : 1,
				 .object = example->is_signed ? SPAN("signed") : NO_SPAN };
	struct branch branch = { .name = span_of(example->branch) };
	struct span titles = span_of(example->titles), title;
	struct judgement judgement;
	struct error err;

	identity_parse(span_of(example->author ? example->author : EXAMPLE_AUTHOR), &commit.author);
	commit.committer = commit.author;
	commit_set_message(&commit, &test_arena, span_of(example->message));
	while (span_next_line(&titles, &title))
		VEC_PUSH(branch.commits,
			 (struct branch_commit){ .id = SPAN("1234567"), .title = title });
	assert_int_equal(
		example->message
			? judge_commit(&judge, &commit, &(struct oid){ 0 }, &judgement, &err)
			: judge_branch(&judge, &branch, &commit, NULL, &judgement, &err),
		0);
	assert_null(judgement.exemption);
	assert_int_equal(programs_judge_message(&judge, &commit, &judgement.findings, &err), 0);
	judge_finish(&judge, &test_arena);
	VEC_RELEASE(branch.commits);
	return judgement.findings;
}

/* An example shows an edit exactly if its finding has one, and the edited message passes. */
static void check_edit(const struct policy *policy, const struct rule_example *example,
		       const struct edit *edit)
{
	struct rule_example after = *example;

	if (!edit) {
		assert_null(example->fixed);
		return;
	}
	after.message =
		arena_format(&test_arena, "%.*s%.*s%s", (int)edit->range.start, example->message,
			     SPAN_ARG(edit->text), example->message + edit->range.end);
	assert_string_equal(after.message, example->fixed ? example->fixed : "(no edit)");
	assert_null(judge_example(policy, &after));
}

static void run_example(const struct rule *rule, const struct rule_example *example)
{
	const char *yaml = arena_format(&test_arena, "rules: {%s: {%s}}", rule->id,
					example->with ? example->with : "");
	struct policy_files files = { .locate = locate,
				      .read = read_file,
				      .self = (void *)example };
	struct policy policy = { 0 };
	const struct finding *found;
	struct error err;

	if (policy_add_text(&policy, "example", span_of(yaml), &files, &err) < 0 ||
	    policy_finish(&policy, &err) < 0)
		fail_msg("%s: %s", yaml, err.message);
	found = judge_example(&policy, example);
	assert_string_equal(found ? found->code : "(none)",
			    example->finds ? example->finds : "(none)");
	if (found) {
		assert_null(found->next);
		assert_true(span_index(span_of(found->code), rule->codes) >= 0);
		assert_true(found->message[0] && found->fix[0]);
		check_edit(&policy, example, found->edit);
	}
	policy_release(&policy);
}

static void test_rule(void **state)
{
	const struct rule *rule = *state;
	size_t passing = 0, failing = 0, fixed = 0, options = 0;

	assert_true(rule->summary && rule->why && rule->fix && rule->codes);
	for (; rule->options && rule->options[options].key; options++)
		assert_non_null(rule->options[options].help);
	assert_true(options <= MOST_OPTIONS);
	for (const struct rule_example *example = rule->examples; rule_example_exists(example);
	     example++) {
		run_example(rule, example);
		*(example->finds ? &failing : &passing) += 1;
		if (example->fixed)
			fixed++;
	}
	assert_true(passing && failing);
	assert_int_equal(fixed > 0, rule->edits != NULL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
#define RULE(name) { #name, test_rule, NULL, NULL, (void *)&rule_##name },
#include "commitgate/rules/rules.def"
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
