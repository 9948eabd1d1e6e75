#include "support.h"

#include <unistd.h>

#include "commitgate/base/json.h"
#include "commitgate/base/process.h"

struct arena test_arena;

__attribute__((destructor)) static void release_arena(void)
{
	arena_release(&test_arena);
}

size_t random_below(uint64_t *seed, size_t bound)
{
	*seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
	return (size_t)(*seed >> 33) % bound;
}

struct span run_git(struct span input, const char *const *argv)
{
	struct process git = { .argv = argv, .input = input };
	struct error err;

	assert_int_equal(process_run(&git, &test_arena, &err), 0);
	if (git.status)
		fail_msg("%s failed: %s", argv[1], git.errors.p);
	return git.output;
}

int enter_repository(void **state)
{
	char *path = (char *)arena_format(&test_arena, "/tmp/commitgate-test.XXXXXX");

	if (!mkdtemp(path) || chdir(path) < 0)
		return -1;
	*state = path;
	setenv("HOME", path, 1);
	setenv("GIT_DIR", path, 1);
	GIT(NO_SPAN, "init", "--quiet", "--bare");
	return 0;
}

int leave_repository(void **state)
{
	run_git(NO_SPAN, (const char *const[]){ "rm", "-rf", *state, NULL });
	return chdir("/");
}
