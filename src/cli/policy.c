#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/describe/describe.h"

int run_policy(struct cli *cli)
{
	const struct policy *policy = &cli->inputs.policy;
	struct buf sources = { 0 };

	if (cli->given[FLAG_SCHEMA])
		return cli_print(cli, describe_schema(&cli->arena));
	if (cli->format != FORMAT_TEXT && cli->format != FORMAT_JSON)
		return error_set(cli->err, "usage",
				 "'policy' prints only the formats text and json");
	/* A policy file can be checked outside any repository. */
	if (cli_open_repo(cli) < 0 &&
	    (strcmp(cli->err->code, "no-repository") != 0 || cli->given[FLAG_POLICY_REF]))
		return -1;
	if (cli_load_inputs(cli, path_real(&cli->arena, ".")) < 0)
		return -1;
	if (cli->report.quiet)
		return 0;
	VEC_EACH(source, policy->sources)
		buf_join(&sources, ", ", span_of(*source));
	report_say("valid policy", buf_finish(&sources, &cli->arena).p, &cli->report);
	return cli_print(cli, cli->format == FORMAT_JSON ? policy_to_json(policy, &cli->arena)
							 : policy_to_yaml(policy, &cli->arena));
}
