/* The command line: one table of commands and one of flags, and what the commands share. */
#ifndef COMMITGATE_CLI_CLI_H
#define COMMITGATE_CLI_CLI_H

#include "commitgate/run/run.h"

enum command_id {
	COMMAND_CHECK,
	COMMAND_AUDIT,
	COMMAND_VERIFY,
	COMMAND_FIX,
	COMMAND_MESSAGE,
	COMMAND_HOOK,
	COMMAND_REMEDIATE,
	COMMAND_SQUASH,
	COMMAND_INIT,
	COMMAND_POLICY,
	COMMAND_EXPLAIN,
	COMMAND_COMPLETION,
	COMMAND_HELP,
	COMMAND_COUNT,
};

enum flag_id {
	FLAG_DIRECTORY,
	FLAG_POLICY,
	FLAG_POLICY_REF,
	FLAG_BASE_POLICY,
	FLAG_ALLOW_PROGRAMS,
	FLAG_FORMAT,
	FLAG_REPORT,
	FLAG_ALL,
	FLAG_STRICT,
	FLAG_JOBS,
	FLAG_COLOR,
	FLAG_QUIET,
	FLAG_REDACT,
	FLAG_HELP,
	FLAG_VERSION,
	FLAG_FAIL_ON_EMPTY,
	FLAG_FIRST_PARENT,
	FLAG_BASE,
	FLAG_BRANCH,
	FLAG_PR_TITLE,
	FLAG_PR_BODY_FILE,
	FLAG_SINCE_TAG,
	FLAG_TAG_PATTERN,
	FLAG_SINCE,
	FLAG_RECURSE_SUBMODULES,
	FLAG_REPOS,
	FLAG_SOURCES,
	FLAG_AUTHOR,
	FLAG_REMEDIATIONS_FROM,
	FLAG_BASELINE,
	FLAG_WRITE_BASELINE,
	FLAG_SIGNOFF,
	FLAG_EDIT,
	FLAG_DRY_RUN,
	FLAG_FIX,
	FLAG_SCHEMA,
	FLAG_SHOW_ORIGIN,
	FLAG_FROM,
	FLAG_FROM_HISTORY,
	FLAG_PRINT,
	FLAG_MAN,
	FLAG_COUNT,
};

struct cli;

struct command {
	const char *name, *arguments;
	const char *summary, *details;
	const char *const *words; /* For completion: what its arguments may be, or NULL. */
	size_t most_arguments;
	bool reports; /* Its result is a report. */
	/* Returns 0, or -1 with `cli->err` set. */
	int (*run)(struct cli *cli);
};

struct flag {
	const char *name;  /* Without dashes, or NULL. */
	char letter;	   /* Or 0. */
	const char *value; /* What it takes, or NULL. */
	const char *const *choices;
	unsigned commands; /* A bit for each that uses it; 0 for all. */
	bool is_installed; /* 'hook install' writes it into the hooks that take it. */
	const char *help;
};

extern const struct command commands[COMMAND_COUNT];
extern const struct flag flags[FLAG_COUNT];

static inline bool flag_is_for(const struct flag *flag, const struct command *command)
{
	return !flag->commands || chosen(flag->commands, (int)(command - commands));
}

static inline bool flag_takes_file(const struct flag *flag)
{
	return flag->value && strstr(flag->value, "FILE");
}

/* Whether 'hook pre-push' and 'hook pre-receive' use it. */
static inline bool flag_is_for_push_hook(enum flag_id id)
{
	return id != FLAG_FIX && flag_is_for(&flags[id], &commands[COMMAND_HOOK]);
}

struct cli {
	const struct command *command;
	char *const *arguments;
	size_t argument_count;
	const char *given[FLAG_COUNT]; /* Each flag's last value; "" if it takes none; else NULL. */
	struct run_options options;
	struct report_plan reports; /* A command that reports may clear `to_stdout`. */

	struct arena arena;
	struct run run;
	struct error *err;
};

/* parse.c. Reads on past an error, so that even that is reported in the format asked for. */
int cli_parse(struct cli *cli, int argc, char **argv);
const struct command *command_find(const char *name, struct error *err);

/* A usage error for a flag that `what`, a command or one of its actions, would ignore. */
int cli_refuse_flag(const struct cli *cli, const char *what, enum flag_id id);

/* repeat.c: fills in `options.advice`. */
void cli_prepare_advice(struct cli *cli);

/* print.c */
int cli_print(struct cli *cli, struct span text);
/* Prints a buffer and releases it. */
int cli_print_buf(struct cli *cli, struct buf *text);

int command_check(struct cli *cli);
int command_audit(struct cli *cli);
int command_verify(struct cli *cli);
int command_fix(struct cli *cli);
int command_message(struct cli *cli);
int command_hook(struct cli *cli);
int command_remediate(struct cli *cli);
int command_squash(struct cli *cli);
int command_init(struct cli *cli);
int command_policy(struct cli *cli);
int command_explain(struct cli *cli);
int command_completion(struct cli *cli);
int command_help(struct cli *cli);

/* help.c. `command` is NULL for the overview. */
int cli_print_help(struct cli *cli, const struct command *command);
/* install.c */
int hooks_install(struct cli *cli);
int hooks_uninstall(struct cli *cli);

#endif
