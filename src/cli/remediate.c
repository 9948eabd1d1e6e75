#include "cli.h"
#include "commitgate/draft/draft.h"
#include "commitgate/forge/pending.h"

int run_remediate(struct cli *cli)
{
	struct pending *pending = ARENA_NEW(&cli->arena, struct pending);
	struct policy *policy = &cli->inputs.policy;
	struct span message;
	struct identity me;

	if (cli_select(cli, true) < 0 || pending_open(pending, &cli->arena, cli->err) < 0 ||
	    cli_load_inputs(cli, NULL) < 0)
		return -1;
	me = pending_author(pending);
	if (!me.name.n) {
		error_set(cli->err, "usage", "git does not know who you are");
		return error_hint(cli->err, "Set user.name and user.email with 'git config'.");
	}
	/*
	 * The sign-offs may be for the DCO app, in a project whose own policy does not ask for
	 * them.
	 */
	if (!policy_signoff(policy) && policy_add(policy, "dco", NULL, cli->err) < 0)
		return -1;
	if (!(cli->check.only = policy_signoff(policy)))
		return error_set(cli->err, "usage", "this policy does not require sign-offs");
	if (check_run(&cli->outcome, cli->repo, &cli->check, cli->err) < 0 ||
	    draft_remediation(&cli->outcome, me, &message, cli->err) < 0)
		return -1;
	if (!message.n)
		report_say("note",
			   arena_format(&cli->arena,
					"nothing to remediate: of %zu commit%s, none by %s lacks a "
					"sign-off",
					cli->outcome.verdicts.n, plural(cli->outcome.verdicts.n),
					identity_format(&cli->arena, me)),
			   &cli->report);
	return cli_print(cli, message);
}
