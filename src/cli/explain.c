#include "cli.h"
#include "commitgate/describe/describe.h"
#include "commitgate/rules/rules.h"

/* A report may name an instance, which only the policy can explain. */
static const struct rule *rule_of_instance(struct cli *cli, struct span name)
{
	const struct setting *setting;

	if (run_open_repo(&cli->run, cli->err) < 0 && cli->given[FLAG_POLICY_REF])
		return NULL;
	setting = run_load_inputs(&cli->run, cli->err) < 0
			  ? NULL
			  : ruleset_find(&cli->run.inputs.policy.rules, name);
	return setting ? setting->rule : NULL;
}

int command_explain(struct cli *cli)
{
	bool markdown = cli->reports.format == FORMAT_MARKDOWN;
	struct buf out = { 0 };
	const struct rule *rule;
	struct span typed, name = NO_SPAN;

	if (!markdown && cli->reports.format != FORMAT_TEXT)
		return error_set(cli->err, "usage",
				 "'explain' prints only the formats text and markdown");
	if (!cli->argument_count) {
		(markdown ? describe_reference : describe_rule_list)(&out);
		return cli_print_buf(cli, &out);
	}
	typed = span_of(cli->arguments[0]);
	span_next(&typed, '/', &name); /* Reports write "rule/code". */
	if (!(rule = rule_find(name)) && !(rule = rule_of_instance(cli, name))) {
		error_set(cli->err, "usage", "unknown rule '%.*s'", SPAN_ARG(name));
		return rule_hint_nearest(name, cli->err);
	}
	(markdown ? describe_rule_markdown : describe_rule_text)(&out, rule);
	return cli_print_buf(cli, &out);
}
