#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/describe/describe.h"

static struct span listing_of(struct cli *cli, const struct policy *policy)
{
	bool is_json = cli->reports.format == FORMAT_JSON;

	if (cli->given[FLAG_SHOW_ORIGIN])
		return is_json ? policy_origins_to_json(policy, &cli->arena)
			       : policy_origins_to_text(policy, &cli->arena);
	return is_json ? policy_to_json(policy, &cli->arena) : policy_to_yaml(policy, &cli->arena);
}

int command_policy(struct cli *cli)
{
	const struct policy *policy = &cli->run.inputs.policy;
	struct buf names = { 0 };

	if (cli->given[FLAG_SCHEMA])
		return cli_print(cli, describe_schema(&cli->arena));
	if (cli->reports.format != FORMAT_TEXT && cli->reports.format != FORMAT_JSON)
		return error_set(cli->err, "usage",
				 "'policy' prints only the formats text and json");
	/* A policy file can be checked outside any repository. */
	if (run_open_repo(&cli->run, cli->err) < 0 &&
	    (strcmp(cli->err->code, "no-repository") != 0 || cli->given[FLAG_POLICY_REF]))
		return -1;
	if (run_load_inputs(&cli->run, cli->err) < 0)
		return -1;
	if (cli->reports.options.quiet)
		return 0;
	VEC_EACH(name, policy->names)
		buf_join(&names, ", ", span_of(*name));
	report_say("valid policy", buf_finish(&names, &cli->arena).p, &cli->reports.options);
	return cli_print(cli, listing_of(cli, policy));
}
