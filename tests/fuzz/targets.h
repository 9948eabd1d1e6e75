/* One function for each parser, shared by libFuzzer and by the test of the kept cases. */
#ifndef COMMITGATE_TESTS_FUZZ_TARGETS_H
#define COMMITGATE_TESTS_FUZZ_TARGETS_H

#include "commitgate/base/arena.h"

struct fuzz_target {
	const char *name; /* NULL ends the table. */
	const char *(*run)(struct span input, struct arena *arena);
};

#define TARGET(name) const char *fuzz_##name(struct span input, struct arena *arena);
#include "targets.def"
#undef TARGET

extern const struct fuzz_target fuzz_targets[];

/* Returns the property that the input breaks, or NULL. */
const char *fuzz_run(const struct fuzz_target *target, struct span input);

#endif
