#include "commitgate/commit/record.h"
#include "commitgate/rules/signers.h"
#include "support.h"

static const struct mailmap no_mailmap;

static struct identity person(const char *text)
{
	struct identity who;

	identity_parse(span_of(text), &who);
	return who;
}

static void bots_are_known_by_name_or_address(void **state)
{
	static const char *const bots[] = {
		"helper[bot] <helper@example.test>",
		"Helper <1+helper[bot]@users.noreply.github.com>",
		"Release Bot <release@example.test>",
		"ci-robot <ci@example.test>",
		"Copilot <ann@example.test>",
		"Claude Opus <ann@example.test>",
		"Claude <noreply@anthropic.com>",
		"Deploy <project_7_bot_1f@noreply.example.test>",
		"Deploy <service_account_1f@noreply.example.test>",
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(bots); i++)
		if (!identity_is_bot(person(bots[i])))
			fail_msg("%s is a bot", bots[i]);
}

static void people_with_such_names_are_not_bots(void **state)
{
	static const char *const people[] = {
		"Talbot <talbot@example.test>",
		"Test Le Bot <test@example.test>",
		"Test Bot <test.bot@example.test>",
		"Claude Test <claude@example.test>",
		"botanist <botanist@example.test>",
		"Ann Test <project_lead@noreply.example.test>",
		" <>",
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(people); i++)
		if (identity_is_bot(person(people[i])))
			fail_msg("%s is a person", people[i]);
}

static void only_a_full_name_makes_one_person(void **state)
{
	static const struct {
		const char *a, *b;
		bool is_same;
	} pairs[] = {
		{ "Ann Test <a@example.test>", "ANN  TEST <b@example.test>", true },
		{ "测试 <a@example.test>", "测试 <b@example.test>", true },
		{ "Ann <a@example.test>", "Ann <b@example.test>", false },
		{ "Your Name <a@example.test>", "Your Name <b@example.test>", false },
		{ "Ann <>", "Bo <>", false },
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		assert_int_equal(identity_same_person(&no_mailmap, &test_arena, person(pairs[i].a),
						      person(pairs[i].b)),
				 pairs[i].is_same);
}

static struct identity random_person(uint64_t *seed)
{
	static const char *const names[] = { "Ann Test", "ann test", "Test, Ann",
					     "annt",	 "Ann",	     "Bo Test",
					     "bo",	 "Codex",    "helper[bot]" };
	static const char *const addresses[] = { "ann@example.test",
						 "ANN@example.test",
						 "ann.test@home.example.test",
						 "1+annt@users.noreply.github.com",
						 "bo@example.test",
						 "noreply@github.com" };

	return (struct identity){ span_of(RANDOM_PICK(seed, names)),
				  span_of(RANDOM_PICK(seed, addresses)) };
}

static void comparing_people_is_symmetric(void **state)
{
	uint64_t seed = 1;

	(void)state;
	for (int i = 0; i < 2000; i++) {
		struct identity a = random_person(&seed), b = random_person(&seed);

		assert_int_equal(identity_same_person(&no_mailmap, &test_arena, a, b),
				 identity_same_person(&no_mailmap, &test_arena, b, a));
		assert_int_equal(identity_resembles(&test_arena, a, b),
				 identity_resembles(&test_arena, b, a));
	}
}

/* The line that a warning offers must make the sign-off count. */
static void assert_mailmap_fix_works(struct signers signers, struct identity signer)
{
	struct span fix = span_of(signers_say_mailmap_fix(&signers, &test_arena, signer));
	struct mailmap mailmap = { 0 };

	mailmap_parse(&mailmap, &test_arena,
		      span_between(span_find_byte(fix, ':') + 1, span_end(fix)));
	signers.mailmap = &mailmap;
	assert_int_equal(signers_standing(&signers, &test_arena, signer), STANDING_SIGNER);
}

static void random_signoffs_keep_the_promises(void **state)
{
	static const struct signoff_options by_person = { .match = MATCH_PERSON };
	static const struct signoff_options by_email = { .match = MATCH_EMAIL };
	size_t warnings = 0;
	uint64_t seed = 2;

	(void)state;
	for (int i = 0; i < 5000; i++) {
		struct signers signers = { .options = &by_person, .mailmap = &no_mailmap };
		struct identity signer = random_person(&seed);
		enum standing standing;

		signers.makers.author = random_person(&seed);
		signers.makers.committer = random_person(&seed);
		signers.makers.is_squash = random_below(&seed, 2);
		standing = signers_standing(&signers, &test_arena, signer);
		if (identity_is_automation(signer) &&
		    !identity_is_automation(signers.makers.author))
			assert_int_equal(standing, STANDING_NOT_A_PERSON);
		if (standing == STANDING_OTHER_ADDRESS) {
			assert_mailmap_fix_works(signers, signer);
			warnings++;
		}
		/* `person` passes in silence exactly what `email` passes. */
		signers.options = &by_email;
		assert_int_equal(signers_standing(&signers, &test_arena, signer) == STANDING_SIGNER,
				 standing == STANDING_SIGNER);
	}
	assert_true(warnings > 100);
}

static void a_record_has_a_name_addresses_and_ids(void **state)
{
	struct span text = SPAN("I, Ann Test, hereby sign-off-by all of my past commits.\n"
				"I have used emails: ['ann@example.test', a@example.test].\n\n"
				"- 1234567 One\nfaded words\n89abcdef0 Two\n");
	struct record record;
	struct span id;

	(void)state;
	assert_true(record_parse(text, &record));
	assert_span(record.name, "Ann Test");
	assert_true(record_lists_address(record.addresses, SPAN("A@example.test")));
	assert_false(record_lists_address(record.addresses, SPAN("nn@example.test")));
	assert_true(record_next_id(&text, &id));
	assert_span(id, "1234567");
	assert_true(record_next_id(&text, &id));
	assert_span(id, "89abcdef0");
	assert_false(record_next_id(&text, &id));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(bots_are_known_by_name_or_address),
		cmocka_unit_test(people_with_such_names_are_not_bots),
		cmocka_unit_test(only_a_full_name_makes_one_person),
		cmocka_unit_test(comparing_people_is_symmetric),
		cmocka_unit_test(random_signoffs_keep_the_promises),
		cmocka_unit_test(a_record_has_a_name_addresses_and_ids),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
