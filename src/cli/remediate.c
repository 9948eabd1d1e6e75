#include "cli.h"
#include "commitgate/draft/draft.h"
#include "commitgate/repo/pending.h"

int command_remediate(struct cli *cli)
{
	struct pending *pending = ARENA_NEW(&cli->arena, struct pending);
	struct policy *policy = &cli->run.inputs.policy;
	struct span message;
	struct identity me;

	cli->options.entry.whole_history = true;
	if (run_select(&cli->run, cli->err) < 0 ||
	    pending_open(pending, &cli->arena, cli->err) < 0 ||
	    run_load_inputs(&cli->run, cli->err) < 0)
		return -1;
	me = config_user(&pending->config, ROLE_AUTHOR, &cli->arena);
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
	if (!(cli->options.judge.only = policy_signoff(policy)))
		return error_set(cli->err, "usage", "this policy does not require sign-offs");
	if (run_judge(&cli->run, cli->err) < 0 || run_excuse(&cli->run, cli->err) < 0 ||
	    draft_remediation(&cli->run.outcome, me, &message, cli->err) < 0)
		return -1;
	if (!message.n)
		report_say("note",
			   arena_format(&cli->arena,
					"nothing to remediate: of %zu commit%s, none by %s lacks a "
					"sign-off",
					cli->run.outcome.verdicts.n,
					plural(cli->run.outcome.verdicts.n),
					identity_format(&cli->arena, me)),
			   &cli->reports.options);
	return cli_print(cli, message);
}
