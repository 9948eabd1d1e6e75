/* An advised command must judge as this run did, so it repeats the flags that decide verdicts. */
#include "cli.h"

static void add_flag(struct cli *cli, enum flag_id id, const char *value)
{
	const struct flag *flag = &flags[id];
	struct advice_options *advice = &cli->options.advice;

	advice->flags.at[advice->flags.n++] = (struct advice_flag){
		.name = flag->name,
		.value = flag->value ? value : NULL,
		.for_fix = flag_is_for(flag, &commands[COMMAND_FIX]),
		.for_remediate = flag_is_for(flag, &commands[COMMAND_REMEDIATE]),
		.for_message = flag_is_for(flag, &commands[COMMAND_MESSAGE]),
	};
}

static bool decides_verdicts(enum flag_id id)
{
	if (id == FLAG_BRANCH || id == FLAG_FIRST_PARENT || id == FLAG_SOURCES || id == FLAG_AUTHOR)
		return true;
	return flags[id].is_installed && id != FLAG_FIX;
}

void cli_prepare_advice(struct cli *cli)
{
	struct advice_options *advice = &cli->options.advice;

	advice->named_range = cli->argument_count || cli->given[FLAG_BASE];
	advice->flags.at = ARENA_ARRAY(&cli->arena, struct advice_flag,
				       cli->options.inputs.policies.n + FLAG_COUNT);
	VEC_EACH(policy, cli->options.inputs.policies)
		add_flag(cli, FLAG_POLICY, *policy);
	for (enum flag_id id = 0; id < FLAG_COUNT; id++)
		if (cli->given[id] && id != FLAG_POLICY && decides_verdicts(id))
			add_flag(cli, id, cli->given[id]);
}
