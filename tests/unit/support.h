/* What the unit tests share. */
#ifndef COMMITGATE_TESTS_UNIT_SUPPORT_H
#define COMMITGATE_TESTS_UNIT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "commitgate/base/buf.h"

/* Fails unless the span holds exactly this C string. */
#define assert_span(span, expected) assert_string_equal(arena_copy(&test_arena, span).p, expected)

/* Released when the program ends. */
extern struct arena test_arena;

/* A number below `bound`, from a sequence that the seed fixes. */
size_t random_below(uint64_t *seed, size_t bound);
#define RANDOM_PICK(seed, array) ((array)[random_below(seed, COUNT_OF(array))])

/* A cmocka setup and teardown that work inside a new, bare repository. */
int enter_repository(void **state);
int leave_repository(void **state);
/* Runs git, which must succeed, and returns its output. */
struct span run_git(struct span input, const char *const *argv);
#define GIT(input, ...) run_git(input, (const char *const[]){ "git", __VA_ARGS__, NULL })

#endif
