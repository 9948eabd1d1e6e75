#include "targets.h"

const struct fuzz_target fuzz_targets[] = {
#define TARGET(name) { #name, fuzz_##name },
#include "targets.def"
	{ 0 },
};

const char *fuzz_run(const struct fuzz_target *target, struct span input)
{
	struct arena arena = { 0 };
	const char *problem = target->run(input, &arena);

	arena_release(&arena);
	return problem;
}
