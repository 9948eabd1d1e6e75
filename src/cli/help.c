#include "cli.h"
#include "commitgate/describe/describe.h"

#define TAGLINE "check git commits against a YAML policy"
#define EXIT_CODES "0 if every commit passes, 1 if any fails, and 2 if they could not be checked."

enum {
	FLAG_COLUMN = 25
};

static const char *flag_usage(struct arena *arena, const struct flag *flag)
{
	struct buf out = { 0 };

	if (flag->letter)
		buf_format(&out, "-%c", flag->letter);
	if (flag->name)
		buf_format(&out, "%s--%s", flag->letter ? ", " : "", flag->name);
	if (flag->value)
		buf_format(&out, " %s", flag->value);
	return buf_finish(&out, arena).p;
}

static const char *flag_help(struct arena *arena, const struct flag *flag)
{
	const char *const *choices =
		flag == &flags[FLAG_POLICY] ? policy_builtin_names(arena) : flag->choices;
	struct buf out = { 0 };

	buf_puts(&out, flag->help);
	if (choices)
		buf_puts(&out, flag->choices ? ": " : ". Built in: ");
	for (size_t i = 0; choices && choices[i]; i++)
		buf_format(&out, "%s%s", i ? ", " : "", choices[i]);
	return buf_finish(&out, arena).p;
}

/* With no command, the flags that all of them take. */
static bool is_listed_under(const struct flag *flag, const struct command *command)
{
	return command ? flag->commands && flag_is_for(flag, command) : !flag->commands;
}

static void add_flags(struct buf *out, struct arena *arena, const char *heading,
		      const struct command *command)
{
	for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
		if (!is_listed_under(flag, command))
			continue;
		buf_format(out, "%s  %s ", heading, flag_usage(arena, flag));
		describe_wrap(out, FLAG_COLUMN, flag_help(arena, flag));
		heading = "";
	}
}

static const char *exit_status_of(const struct command *command)
{
	if (command == &commands[COMMAND_VERIFY])
		return "The exit status is 0 if the report holds, 1 if anything differs, and 2 if "
		       "it could not be checked.";
	if (command && !command->reports)
		return "The exit status is 0, or 2 after an error.";
	return "The exit status is " EXIT_CODES;
}

int cli_print_help(struct cli *cli, const struct command *command)
{
	struct buf out = { 0 };

	if (command) {
		buf_format(&out, "Usage: commitgate %s [FLAG...]%s%s\n\n", command->name,
			   *command->arguments ? " " : "", command->arguments);
		describe_wrap(
			&out, 0,
			arena_format(&cli->arena, "%s. %s", command->summary, command->details));
		add_flags(&out, &cli->arena, "\nFlags:\n", command);
	} else {
		buf_puts(&out,
			 "commitgate: " TAGLINE
			 "\n\nUsage: commitgate COMMAND [FLAG...] [ARGUMENT...]\n\nCommands:\n");
		for (size_t i = 0; i < COMMAND_COUNT; i++)
			buf_format(&out, "  %-12s %s\n", commands[i].name, commands[i].summary);
		buf_puts(&out, "\nTo start, run 'commitgate init' and then 'commitgate hook "
			       "install'.\n'commitgate help COMMAND' describes a command and its "
			       "flags.\n");
	}
	add_flags(&out, &cli->arena, "\nShared flags:\n", NULL);
	buf_putc(&out, '\n');
	describe_wrap(&out, 0, exit_status_of(command));
	return cli_print_buf(cli, &out);
}

static void add_roff_line(struct buf *out, const char *macro, const char *text)
{
	buf_format(out, "%s\\&", macro);
	for (; *text; text++) {
		if (*text == '-')
			buf_puts(out, "\\-");
		else if (*text == '\'')
			buf_puts(out, "\\(aq");
		else if (*text == '^')
			buf_puts(out, "\\(ha");
		else
			buf_putc(out, *text);
	}
	buf_putc(out, '\n');
}

static void add_roff_flags(struct buf *out, struct arena *arena, const struct command *command)
{
	for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
		if (is_listed_under(flag, command)) {
			add_roff_line(out, ".TP\n.B ", flag_usage(arena, flag));
			add_roff_line(out, "", arena_format(arena, "%s.", flag_help(arena, flag)));
		}
	}
}

static int print_man_page(struct cli *cli)
{
	struct buf out = { 0 };

	buf_puts(&out, ".TH COMMITGATE 1 \"\" \"commitgate " COMMITGATE_VERSION
		       "\"\n.SH NAME\ncommitgate \\- " TAGLINE "\n"
		       ".SH SYNOPSIS\n.B commitgate\n.IR COMMAND \" [\" FLAG \"...] [\" ARGUMENT "
		       "...]\n.SH COMMANDS\n");
	for (const struct command *command = commands; command < commands + COMMAND_COUNT;
	     command++) {
		add_roff_line(&out, ".SS ",
			      arena_format(&cli->arena, "%s%s%s", command->name,
					   *command->arguments ? " " : "", command->arguments));
		add_roff_line(
			&out, "",
			arena_format(&cli->arena, "%s. %s", command->summary, command->details));
		add_roff_flags(&out, &cli->arena, command);
	}
	buf_puts(&out, ".SH SHARED FLAGS\n");
	add_roff_flags(&out, &cli->arena, NULL);
	buf_puts(&out, ".SH EXIT STATUS\n" EXIT_CODES
		       "\n.SH FILES\n.TP\n.I .commitgate.yaml\nThe policy, at the top of the "
		       "repository or in\n.IR .github .\n"
		       ".SH SEE ALSO\n.BR git (1),\n.BR githooks (5).\nThe manual is installed "
		       "in\n.IR share/doc/commitgate .\n");
	return cli_print_buf(cli, &out);
}

int command_help(struct cli *cli)
{
	const struct command *command = NULL;

	if (cli->given[FLAG_MAN])
		return print_man_page(cli);
	if (cli->argument_count && !(command = command_find(cli->arguments[0], cli->err)))
		return -1;
	return cli_print_help(cli, command);
}
