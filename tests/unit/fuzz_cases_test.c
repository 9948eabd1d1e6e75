/* Runs each fuzz target on every kept case, and on seeded changes to them. */
#include <glob.h>

#include "../fuzz/targets.h"
#include "commitgate/base/file.h"
#include "commitgate/base/json.h"
#include "support.h"

enum {
	CHANGES = 30
};

static void every_target_takes_every_case(void **state)
{
	uint64_t seed = 11;
	struct error err;
	glob_t files;

	(void)state;
	assert_int_equal(glob("tests/fuzz/cases/*", 0, NULL, &files), 0);
	for (size_t i = 0; i < files.gl_pathc; i++) {
		struct span input;

		assert_int_equal(
			file_require(&test_arena, files.gl_pathv[i], MEBIBYTE, &input, &err), 0);
		for (size_t change = 0; change < CHANGES; change++) {
			for (const struct fuzz_target *target = fuzz_targets; target->name;
			     target++)
				assert_null(fuzz_run(target, input));
			((char *)input.p)[random_below(&seed, input.n)] =
				(char)random_below(&seed, 256);
		}
	}
	globfree(&files);
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(every_target_takes_every_case) };

	json_setup();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
