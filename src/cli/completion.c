#include "cli.h"
#include "commitgate/base/nearest.h"
#include "commitgate/base/process.h"
#include "commitgate/rules/rules.h"

static const char *spaced(struct arena *arena, const char *const *words)
{
	struct buf out = { 0 };

	for (; words && *words; words++)
		buf_join(&out, " ", span_of(*words));
	return buf_finish(&out, arena).p;
}

static const char *argument_words(struct arena *arena, const struct command *command)
{
	struct buf out = { 0 };

	if (command->words)
		return spaced(arena, command->words);
	for (size_t i = 0; command->run == command_explain && all_rules[i]; i++)
		buf_join(&out, " ", span_of(all_rules[i]->id));
	for (size_t i = 0; command->run == command_help && i < COMMAND_COUNT; i++)
		buf_join(&out, " ", span_of(commands[i].name));
	return buf_finish(&out, arena).p;
}

static const char *value_words(struct arena *arena, const struct flag *flag)
{
	return spaced(arena,
		      flag == &flags[FLAG_POLICY] ? policy_builtin_names(arena) : flag->choices);
}

static const char *spelling(struct arena *arena, const struct flag *flag)
{
	return flag->name ? arena_format(arena, "--%s", flag->name)
			  : arena_format(arena, "-%c", flag->letter);
}

static bool takes_revisions(const struct command *command)
{
	return strstr(command->arguments, "REV") != NULL;
}

#define LIST_REFS                                                                                  \
	"git for-each-ref --format=\"%(refname:short)\" refs/heads refs/remotes refs/tags "        \
	"2>/dev/null"

static void write_bash(struct buf *out, struct arena *arena)
{
	buf_format(out,
		   "_commitgate() {\n\tlocal current=${COMP_WORDS[COMP_CWORD]} words='%s' "
		   "flags=--help refs=\n\t[[ $COMP_CWORD -gt 1 ]] && case ${COMP_WORDS[1]} in\n",
		   argument_words(arena, &commands[COMMAND_HELP]));
	for (const struct command *command = commands; command < commands + COMMAND_COUNT;
	     command++) {
		buf_format(out, "\t%s) words='%s' refs=%s flags='", command->name,
			   argument_words(arena, command), takes_revisions(command) ? "1" : "");
		for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++)
			if (flag_is_for(flag, command))
				buf_format(out, " %s", spelling(arena, flag));
		buf_puts(out, "' ;;\n");
	}
	buf_puts(out, "\tesac\n\tcase ${COMP_WORDS[COMP_CWORD - 1]} in\n");
	for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++)
		if (flag->value)
			buf_format(out, "\t%s) words='%s' refs= ;;\n", spelling(arena, flag),
				   value_words(arena, flag));
	/* compgen -W would expand a ref's name as shell code, so refs are filtered apart. */
	buf_puts(out, "\tesac\n\t[[ $current == -* ]] && words=$flags\n\tmapfile -t COMPREPLY < "
		      "<(compgen -W \"$words\" -- \"$current\"\n"
		      "\t\t[[ $refs ]] && " LIST_REFS
		      " |\n\t\twhile read -r ref; do [[ $ref == \"$current\"* ]] && printf '%q\\n' "
		      "\"$ref\"; done)\n"
		      "}\ncomplete -o default -F _commitgate commitgate\n");
}

static struct span zsh_flag(struct arena *arena, const struct flag *flag)
{
	const char *values = value_words(arena, flag), *value = "";

	if (flag->choices)
		value = arena_format(arena, ":value:(%s)", values);
	else if (*values)
		value = arena_format(arena, ":value:{compadd %s; _files}", values);
	else if (flag->value)
		value = ":value:_files";
	return span_of(arena_format(arena, "*%s[%s]%s", spelling(arena, flag), flag->help, value));
}

static const char *zsh_arguments(struct arena *arena, const struct command *command)
{
	const char *words = argument_words(arena, command);

	if (takes_revisions(command))
		return "{compadd -- ${(f)\"$(" LIST_REFS ")\"}}";
	return *words ? arena_format(arena, "(%s)", words) : "_files";
}

static void write_zsh(struct buf *out, struct arena *arena)
{
	buf_puts(out, "#compdef commitgate\n\nif ((CURRENT == 2)); then\n\tlocal -a names=(\n");
	for (const struct command *command = commands; command < commands + COMMAND_COUNT;
	     command++)
		buf_format(out, "\t\t%s\n",
			   shell_quote(arena, span_of(arena_format(arena, "%s:%s", command->name,
								   command->summary))));
	buf_puts(out, "\t)\n\t_describe command names\n\treturn\nfi\nshift "
		      "words\n((CURRENT--))\ncase $words[1] in\n");
	for (const struct command *command = commands; command < commands + COMMAND_COUNT;
	     command++) {
		buf_format(out, "%s) _arguments", command->name);
		for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++)
			if (flag_is_for(flag, command))
				buf_format(out, " \\\n\t%s",
					   shell_quote(arena, zsh_flag(arena, flag)));
		buf_format(out, " \\\n\t'*:argument:%s' ;;\n", zsh_arguments(arena, command));
	}
	buf_puts(out, "esac\n");
}

static void write_fish(struct buf *out, struct arena *arena)
{
	for (const struct command *command = commands; command < commands + COMMAND_COUNT;
	     command++) {
		const char *words = takes_revisions(command) ? "(" LIST_REFS ")"
							     : argument_words(arena, command);
		const char *start = arena_format(
			arena, "complete -c commitgate -n '__fish_seen_subcommand_from %s'",
			command->name);

		buf_format(out,
			   "complete -c commitgate -n __fish_use_subcommand -f -a %s -d \"%s\"\n",
			   command->name, command->summary);
		if (*words)
			buf_format(out, "%s -f -a '%s'\n", start, words);
		for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
			if (!flag_is_for(flag, command))
				continue;
			buf_format(out, "%s -%c %s", start, flag->name ? 'l' : 's',
				   spelling(arena, flag) + (flag->name ? 2 : 1));
			if (flag->value)
				buf_format(out, " -%c -a '%s'", flag->choices ? 'x' : 'r',
					   value_words(arena, flag));
			buf_format(out, " -d \"%s\"\n", flag->help);
		}
	}
}

int command_completion(struct cli *cli)
{
	static void (*const writers[])(struct buf *, struct arena *) = { write_bash, write_zsh,
									 write_fish };
	struct span typed = span_of(cli->argument_count ? cli->arguments[0] : "");
	int shell = span_index(typed, cli->command->words);
	struct buf out = { 0 };

	if (shell < 0) {
		error_set(cli->err, "usage", "'completion' needs the name of a shell");
		return nearest_hint(cli->err, typed, cli->command->words);
	}
	writers[shell](&out, &cli->arena);
	return cli_print_buf(cli, &out);
}
