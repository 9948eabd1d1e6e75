#include <errno.h>
#include <getopt.h>
#include <stdio.h>

#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/base/nearest.h"

enum {
	FIRST_LONG_OPTION = 256
};

const struct command *command_find(const char *name, struct error *err)
{
	const char *names[COMMAND_COUNT + 1] = { 0 };

	for (size_t i = 0; i < COMMAND_COUNT; i++) {
		names[i] = commands[i].name;
		if (!strcmp(name, names[i]))
			return &commands[i];
	}
	error_set(err, "usage", "unknown command '%s'", name);
	nearest_hint(err, span_of(name), names);
	return NULL;
}

static int choose(const char *what, struct span typed, const char *const *names, struct error *err)
{
	int index = span_index(typed, names);

	if (index >= 0)
		return index;
	error_set(err, "usage", "unknown %s '%.*s'", what, SPAN_ARG(typed));
	return nearest_hint(err, typed, names);
}

static int add_report_file(struct cli *cli, const char *value, struct error *err)
{
	const char *equals = strchr(value, '=');
	int format;

	if (!equals || !equals[1])
		return error_set(err, "usage",
				 "--report takes FORMAT=FILE, as in json=report.json");
	if ((format = choose("format", span_between(value, equals), format_names, err)) < 0)
		return -1;
	VEC_PUSH(cli->reports.files, (struct report_file){ (enum format)format, equals + 1 });
	return 0;
}

static int take_jobs(struct cli *cli, const char *value, struct error *err)
{
	uint64_t jobs;

	if (!span_to_number(span_of(value), &jobs) || !jobs)
		return error_set(err, "usage", "--jobs takes a whole number above 0");
	cli->options.judge.jobs = jobs < WALK_MOST_JOBS ? (unsigned)jobs : WALK_MOST_JOBS;
	return 0;
}

/* `value` is "" for a flag that takes none. */
static int take_flag(struct cli *cli, const struct flag *flag, const char *value, struct error *err)
{
	enum flag_id id = (enum flag_id)(flag - flags);
	int choice = flag->choices ? choose(flag->name, span_of(value), flag->choices, err) : 0;

	if (choice < 0)
		return -1;
	if (!*value && flag_takes_file(flag))
		return error_set(err, "usage", "--%s takes %s, but its value is empty", flag->name,
				 flag->value);
	cli->given[id] = flag->choices ? flag->choices[choice] : value;
	if (id == FLAG_FORMAT)
		cli->reports.format = (enum format)choice;
	if (id == FLAG_POLICY)
		VEC_PUSH(cli->options.inputs.policies, value);
	if (id == FLAG_REMEDIATIONS_FROM)
		VEC_PUSH(cli->options.dco.from, value);
	if (id == FLAG_DIRECTORY && os_change_directory(value) < 0)
		return error_set(err, "usage", "cannot change to '%s': %s", value, strerror(errno));
	if (id == FLAG_JOBS)
		return take_jobs(cli, value, err);
	return id == FLAG_REPORT ? add_report_file(cli, value, err) : 0;
}

static const struct flag *flag_of(int code)
{
	for (int i = 0; code && i < FLAG_COUNT; i++)
		if (code == FIRST_LONG_OPTION + i || code == flags[i].letter)
			return &flags[i];
	return NULL;
}

static int bad_flag(struct cli *cli, int code, const char *argument, struct error *err)
{
	const char *names[FLAG_COUNT + 1] = { 0 };
	struct span rest = span_of(argument), typed = rest;

	if (flag_of(optopt))
		return error_set(err, "usage",
				 code == ':' ? "'%s' needs a value" : "'%s' takes no value",
				 argument);
	if (optopt)
		return error_set(err, "usage", "unknown flag '-%c'", optopt);
	for (size_t i = 0, count = 0; i < FLAG_COUNT; i++)
		if (flags[i].name)
			names[count++] = arena_format(&cli->arena, "--%s", flags[i].name);
	span_next(&rest, '=', &typed);
	error_set(err, "usage", "unknown flag '%.*s'", SPAN_ARG(typed));
	return nearest_hint(err, typed, names);
}

static int read_flags(struct cli *cli, int argc, char **argv)
{
	struct option options[FLAG_COUNT + 1] = { 0 }, *next = options;
	struct buf letters = { 0 };
	struct error later;
	const char *spec;
	int status = 0, code;

	buf_putc(&letters, ':');
	for (int i = 0; i < FLAG_COUNT; i++) {
		if (flags[i].name)
			*next++ = (struct option){ flags[i].name, flags[i].value != NULL, NULL,
						   FIRST_LONG_OPTION + i };
		if (flags[i].letter)
			buf_format(&letters, "%c%s", flags[i].letter, flags[i].value ? ":" : "");
	}
	spec = buf_finish(&letters, &cli->arena).p;
	/* With this, the flags in an installed hook, which follow its action, would go unread. */
	os_set_environment("POSIXLY_CORRECT", NULL);
	while ((code = getopt_long(argc, argv, spec, options, NULL)) != -1) {
		struct error *err = status ? &later : cli->err;
		const struct flag *flag = flag_of(code);

		status |= flag ? take_flag(cli, flag, flag->value ? optarg : "", err)
			       : bad_flag(cli, code, argv[optind - 1], err);
	}
	return status;
}

static unsigned available_cpus(void)
{
	size_t count = os_cpu_count();

	return count < WALK_MOST_JOBS ? (unsigned)count : WALK_MOST_JOBS;
}

static bool wants_color(const char *when)
{
	if (when && strcmp(when, "auto") != 0)
		return !strcmp(when, "always");
	return os_is_terminal(OS_STDOUT) && !environment("NO_COLOR") &&
	       !span_equal(span_of(environment("TERM")), SPAN("dumb"));
}

static void show_progress(size_t count)
{
	if (count)
		fprintf(stderr, "\rJudging commits: %zu", count);
	else
		fprintf(stderr, "\r%40s\r", "");
}

static void apply_flags(struct cli *cli)
{
	const char *const *given = cli->given;
	bool judges_range = cli->command == &commands[COMMAND_CHECK] ||
			    cli->command == &commands[COMMAND_AUDIT];

	if (!given[FLAG_FORMAT] && judges_range && forge_is_github())
		cli->reports.format = FORMAT_GITHUB;
	if (!cli->options.judge.jobs)
		cli->options.judge.jobs = available_cpus();
	cli->options.inputs.policy_ref = given[FLAG_POLICY_REF];
	cli->options.inputs.base_policy = given[FLAG_BASE_POLICY];
	cli->options.inputs.allow_programs = given[FLAG_ALLOW_PROGRAMS];
	cli->options.inputs.baseline = given[FLAG_BASELINE];
	cli->options.write_baseline = given[FLAG_WRITE_BASELINE];
	cli->options.fail_on_empty = given[FLAG_FAIL_ON_EMPTY];
	cli->options.author = given[FLAG_AUTHOR];
	cli->options.dco.sources = cli->options.judge.keep_requests = given[FLAG_SOURCES];
	cli->reports.options.all = given[FLAG_ALL];
	/* JUnit names every commit by its title. */
	cli->options.judge.keep_all =
		given[FLAG_ALL] || report_plan_has(&cli->reports, FORMAT_JUNIT);
	cli->options.wants_any_file = report_plan_has(&cli->reports, FORMAT_SARIF);
	cli->options.strict = given[FLAG_STRICT];
	cli->options.entry = (struct entry){
		.revisions = cli->arguments,
		.revision_count = cli->argument_count,
		.first_parent = given[FLAG_FIRST_PARENT],
		.since_tag = given[FLAG_SINCE_TAG] || given[FLAG_TAG_PATTERN],
		.tag_pattern = given[FLAG_TAG_PATTERN],
		.target = given[FLAG_BRANCH],
		.pull_request.title = span_of(given[FLAG_PR_TITLE]),
		.base = given[FLAG_BASE],
		.ignores_event = given[FLAG_POLICY_REF],
	};
	if (os_is_terminal(OS_STDERR) && !given[FLAG_QUIET])
		cli->options.judge.progress = show_progress;
	cli->reports.options.quiet = given[FLAG_QUIET];
	cli->reports.options.redact = given[FLAG_REDACT];
	cli->reports.options.color = wants_color(given[FLAG_COLOR]);
	cli->reports.options.terse = !judges_range;
	cli->reports.to_stdout =
		cli->command && cli->command->reports && !given[FLAG_HELP] && !given[FLAG_VERSION];
}

int cli_refuse_flag(const struct cli *cli, const char *what, enum flag_id id)
{
	error_set(cli->err, "usage", "'%s' does not take --%s", what, flags[id].name);
	return error_hint(cli->err, "'commitgate help %s' lists its flags.", cli->command->name);
}

static int check_usage(const struct cli *cli)
{
	const struct command *command = cli->command;

	for (enum flag_id id = 0; id < FLAG_COUNT; id++)
		if (cli->given[id] && !flag_is_for(&flags[id], command))
			return cli_refuse_flag(cli, command->name, id);
	if (cli->given[FLAG_BASE] && cli->argument_count)
		return error_set(
			cli->err, "usage",
			"--base cannot be used with revisions, which give a range of their own");
	if (cli->argument_count <= command->most_arguments)
		return 0;
	error_set(cli->err, "usage", "unexpected argument '%s'",
		  cli->arguments[command->most_arguments]);
	return error_hint(cli->err, "Usage: commitgate %s %s", command->name, command->arguments);
}

int cli_parse(struct cli *cli, int argc, char **argv)
{
	int status = read_flags(cli, argc, argv);

	if (optind < argc) {
		cli->command = command_find(argv[optind], cli->err);
		cli->arguments = argv + optind + 1;
		cli->argument_count = (size_t)(argc - optind - 1);
		if (!cli->command)
			status = -1;
	}
	apply_flags(cli);
	cli_prepare_advice(cli);
	return status || !cli->command ? status : check_usage(cli);
}
