#include <signal.h>
#include <unistd.h>

#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/json.h"

#define OUT_OF_MEMORY_REPORT                                                                       \
	"{\"version\": 1, \"result\": \"error\", \"error\": {\"code\": \"out-of-memory\", "        \
	"\"message\": \"out of memory\", \"hint\": \"\"}}\n"

/* A run that could not finish has no verdicts: a part of them might be taken for the whole. */
static void fail(struct cli *cli)
{
	struct outcome *outcome = &cli->outcome;

	outcome_release(outcome);
	*outcome = (struct outcome){ .arena = outcome->arena,
				     .selection = outcome->selection,
				     .inputs = outcome->inputs,
				     .strict = outcome->strict,
				     .digest = outcome->digest,
				     .result = RESULT_ERROR,
				     .error = *cli->err };
	report_say("error", cli->err->message, &cli->report);
	if (cli->err->hint[0])
		report_say("hint", cli->err->hint, &cli->report);
}

static int write_report_files(struct cli *cli)
{
	struct report_options options = { .all = cli->report.all, .redact = cli->report.redact };
	const char *summary =
		cli->format == FORMAT_GITHUB ? environment("GITHUB_STEP_SUMMARY") : NULL;
	int status = 0;

	VEC_EACH(file, cli->report_files)
		status |= report_write_file(&cli->outcome, file->format, &options, file->path,
					    cli->err);
	return status || !summary
		       ? status
		       : report_write_job_summary(&cli->outcome, &options, summary, cli->err);
}

static void write_reports(struct cli *cli)
{
	if (write_report_files(cli) < 0) {
		fail(cli);
		/* The files that could be written must not go on saying that the run passed. */
		write_report_files(cli);
	}
	memory_set_last_words(NULL);
	cli->report.error_said = true;
	if (report_write(&cli->outcome, cli->format, &cli->report, STDOUT_FILENO, "standard output",
			 cli->err) < 0)
		fail(cli);
}

static int run(struct cli *cli, int argc, char **argv)
{
	if (argc == 2 && (!strcmp(argv[1], "--version") || !strcmp(argv[1], "version")))
		return cli_print(cli, SPAN("commitgate " COMMITGATE_VERSION "\n"));
	if (cli_parse(cli, argc, argv) < 0)
		return -1;
	if (cli->given[FLAG_HELP])
		return cli_print_help(cli, cli->command);
	if (!cli->command) {
		error_set(cli->err, "usage", "no command was given");
		return error_hint(cli->err, "'commitgate check' judges this branch, and "
					    "'commitgate --help' lists the commands.");
	}
	if (cli->has_report && cli->format == FORMAT_JSON)
		memory_set_last_words(OUT_OF_MEMORY_REPORT);
	return cli->command->run(cli);
}

int main(int argc, char **argv)
{
	struct error err = { 0 };
	struct cli cli = { .err = &err };
	int status;

	/* A closed pipe or a full quota then fails a write, and so ends in a message and exit 2. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	signal(SIGCHLD, SIG_DFL);
	json_setup();
	cli.outcome = (struct outcome){ .arena = &cli.arena,
					.selection = &cli.selection,
					.inputs = &cli.inputs };
	cli.selector =
		(struct selector){ .selection = &cli.selection, .arena = &cli.arena, .err = &err };

	if (run(&cli, argc, argv) < 0)
		fail(&cli);
	if (cli.has_report)
		write_reports(&cli);
	status = cli.has_report || cli.outcome.result == RESULT_ERROR ? (int)cli.outcome.result : 0;

	outcome_release(&cli.outcome);
	inputs_release(&cli.inputs);
	selection_release(&cli.selection);
	repo_free(cli.repo);
	VEC_RELEASE(cli.report_files);
	VEC_RELEASE(cli.check.names.policies);
	arena_release(&cli.arena);
	return status;
}
