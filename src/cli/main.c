#include "cli.h"
#include "commitgate/base/json.h"
#include "commitgate/base/os.h"

#define OUT_OF_MEMORY_REPORT                                                                       \
	"{\"version\": 1, \"result\": \"error\", \"error\": {\"code\": \"out-of-memory\", "        \
	"\"message\": \"out of memory\", \"hint\": \"\"}}\n"

static int print_version(struct cli *cli)
{
	return cli_print(cli, SPAN("commitgate " COMMITGATE_VERSION "\n"));
}

static int run(struct cli *cli, int argc, char **argv)
{
	int status;

	if (argc == 2 && !strcmp(argv[1], "version"))
		return print_version(cli);
	status = cli_parse(cli, argc, argv);
	run_init(&cli->run, &cli->options);
	if (status < 0)
		return -1;
	if (cli->given[FLAG_VERSION])
		return print_version(cli);
	if (cli->given[FLAG_HELP])
		return cli_print_help(cli, cli->command);
	if (!cli->command) {
		error_set(cli->err, "usage", "no command was given");
		return error_hint(cli->err, "'commitgate check' judges this branch, and "
					    "'commitgate --help' lists the commands.");
	}
	if (cli->reports.to_stdout && cli->reports.format == FORMAT_JSON)
		memory_set_last_words(OUT_OF_MEMORY_REPORT);
	return cli->command->run(cli);
}

int main(int argc, char **argv)
{
	struct error err = { 0 };
	struct cli cli = { .err = &err };
	enum result result;

	os_setup();
	json_setup();
	run_init(&cli.run, &cli.options);

	if (run(&cli, argc, argv) < 0) {
		outcome_fail(&cli.run.outcome, &err);
		report_deliver(&cli.run.outcome, &cli.reports);
	}
	result = cli.run.outcome.result;

	run_release(&cli.run);
	VEC_RELEASE(cli.reports.files);
	VEC_RELEASE(cli.options.inputs.policies);
	VEC_RELEASE(cli.options.dco.from);
	arena_release(&cli.arena);
	/* Only a command whose output is a report tells a failed check by its status. */
	return cli.reports.to_stdout || result == RESULT_ERROR ? (int)result : 0;
}
