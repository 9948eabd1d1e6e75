/* What several fuzz targets share. */
#ifndef COMMITGATE_TESTS_FUZZ_SUPPORT_H
#define COMMITGATE_TESTS_FUZZ_SUPPORT_H

#include "commitgate/inputs/inputs.h"

/* A policy with nearly every rule on. */
struct inputs *shared_inputs(void);
bool is_within(struct span part, struct span whole);
/* The input as a message, whose start is also its author. */
struct commit as_message(struct span input, struct arena *arena);

#endif
