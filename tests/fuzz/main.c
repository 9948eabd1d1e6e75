/* The entry point for libFuzzer. FUZZ_TARGET names the target. */
#include <stdio.h>

#include "commitgate/base/json.h"
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct fuzz_target *target = fuzz_targets;
	const char *problem = "FUZZ_TARGET names no target";

	json_setup();
	while (target->name && !span_equal(span_of(target->name), span_of(getenv("FUZZ_TARGET"))))
		target++;
	if (target->name)
		problem = fuzz_run(target, (struct span){ (const char *)data, size });
	if (problem) {
		fprintf(stderr, "%s\n", problem);
		abort();
	}
	return 0;
}
