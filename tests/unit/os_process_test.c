#include <pthread.h>

#include "commitgate/base/process.h"
#include "support.h"

#define SHELL(script) PROCESS_LIST("sh", "-c", script)

static struct error err;

static struct span zeros(size_t size)
{
	return (struct span){ arena_alloc(&test_arena, size), size };
}

static void captures_both_outputs_and_the_status(void **state)
{
	struct process process = { .argv = SHELL("cat; echo bad >&2; exit 3"),
				   .input = SPAN("in") };

	(void)state;
	assert_int_equal(process_run(&process, &test_arena, &err), 0);
	assert_span(process.output, "in");
	assert_span(process.errors, "bad\n");
	assert_int_equal(process.status, 3);
}

static void large_input_blocks_neither_side(void **state)
{
	struct process both[] = { { .argv = PROCESS_LIST("cat"), .input = zeros(1 << 20) },
				  { .argv = PROCESS_LIST("true"), .input = zeros(1 << 20) } };

	(void)state;
	assert_int_equal(process_run_all(both, COUNT_OF(both), &test_arena, &err), 0);
	assert_int_equal(both[0].output.n, 1 << 20);
}

static void passes_files_variables_and_a_directory(void **state)
{
	struct process process = {
		.argv = process_shell(&test_arena, "echo \"$A$B$C$PWD\"; cat",
				      PROCESS_LIST(PROCESS_FILE_0, PROCESS_FILE_1, PROCESS_FILE_2)),
		.env = PROCESS_LIST("A=1", "B=2", "C=3"),
		.env_changes = PROCESS_LIST("A", "B=4", "B=5"),
		.directory = "/",
		.files = { SPAN("x"), NO_SPAN, SPAN("z") },
	};

	(void)state;
	assert_int_equal(process_run(&process, &test_arena, &err), 0);
	assert_span(process.output, "53/\nxz");
}

static void failures_name_their_cause(void **state)
{
	struct {
		struct process process;
		const char *message;
	} cases[] = {
		{ { .argv = PROCESS_LIST("no-such-program") }, "cannot run no-such-program" },
		{ { .argv = SHELL("kill -9 $$") }, "killed by signal 9" },
		{ { .argv = PROCESS_LIST("yes"), .output_limit = 1000 }, "limit of 1000 bytes" },
		{ { .argv = SHELL("exec yes >&2"), .output_limit = 1000 }, "limit of 1000 bytes" },
		{ { .argv = SHELL("exec >&- 2>&-; sleep 99"), .seconds = 1 }, "limit of 1 second" },
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_int_equal(process_run(&cases[i].process, &test_arena, &err), -1);
		assert_non_null(strstr(err.message, cases[i].message));
	}
}

static void does_not_wait_for_what_the_program_left_running(void **state)
{
	struct process process = { .argv = SHELL("while sleep 0.3; do echo || exit; done &"),
				   .seconds = 60 };

	(void)state;
	assert_int_equal(process_run(&process, &test_arena, &err), 0);
}

static void an_attached_program_gives_its_status(void **state)
{
	struct process process = { .argv = process_shell(&test_arena, "exit", PROCESS_LIST("7")) };

	(void)state;
	assert_int_equal(process_run_attached(&process, &test_arena, &err), 0);
	assert_int_equal(process.status, 7);
}

/* Returns non-NULL if every answer was right. */
static void *converse(void *success)
{
	struct process cat = { .argv = PROCESS_LIST("cat") };
	struct arena arena = { 0 };
	struct error why;
	struct process_session *session = process_start(&cat, &arena, &why);
	struct span line, bytes;
	bool right = session;

	for (int i = 0; i < 200 && right; i++)
		right = process_write(session, SPAN("line\nab"), &why) == 0 &&
			process_read_until(session, '\n', &line, &why) == 1 &&
			span_equal(line, SPAN("line")) &&
			process_read(session, 2, &bytes, &why) == 1 &&
			span_equal(bytes, SPAN("ab"));
	if (right) {
		process_write(session, SPAN("rest"), &why);
		process_close_input(session);
		right = process_read_until(session, '\n', &line, &why) == 0 &&
			process_finish(session, &cat, &why) == 0 &&
			span_equal(cat.output, SPAN("rest"));
	}
	arena_release(&arena);
	return right ? success : NULL;
}

static void each_thread_may_have_a_session(void **state)
{
	pthread_t threads[4];
	void *result;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(threads); i++)
		assert_int_equal(pthread_create(&threads[i], NULL, converse, threads), 0);
	for (size_t i = 0; i < COUNT_OF(threads); i++) {
		pthread_join(threads[i], &result);
		assert_non_null(result);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(captures_both_outputs_and_the_status),
		cmocka_unit_test(large_input_blocks_neither_side),
		cmocka_unit_test(passes_files_variables_and_a_directory),
		cmocka_unit_test(failures_name_their_cause),
		cmocka_unit_test(does_not_wait_for_what_the_program_left_running),
		cmocka_unit_test(an_attached_program_gives_its_status),
		cmocka_unit_test(each_thread_may_have_a_session),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
