#include "cli.h"
#include "commitgate/draft/draft.h"
#include "commitgate/repo/pending.h"
#include "commitgate/rules/signers.h"

static int choose_rule(struct cli *cli)
{
	struct policy *policy = &cli->run.inputs.policy;
	const struct signoff_options *options;

	/* The sign-offs may be for the DCO app, or for an override that holds in other runs. */
	if (!policy_signoff(policy) && policy_add(policy, "dco", NULL, cli->err) < 0)
		return -1;
	if (!(cli->options.judge.only = policy_signoff(policy)))
		return error_set(cli->err, "usage", "this policy does not require sign-offs");
	options = cli->options.judge.only->options;
	if (options->remediation != REMEDIATION_OFF)
		return 0;
	error_set(cli->err, "usage", "this policy does not accept remediation commits");
	return error_hint(cli->err,
			  "Set 'remediation: individual' on its signoff rule, or sign off "
			  "the commits themselves.");
}

/* What HEAD, where the new commit will go, has signed off already needs no second line. */
static int count_earlier_drafts(struct cli *cli)
{
	struct oid head;

	if (!cli->options.dco.from.n && repo_ref(cli->run.repo, "HEAD", &head))
		VEC_PUSH(cli->options.dco.from, "HEAD");
	return run_excuse(&cli->run, cli->err);
}

static void say(struct cli *cli, const char *note)
{
	report_say("note", note, &cli->reports.options);
}

static int print_nothing(struct cli *cli, const char *who)
{
	size_t count = cli->run.outcome.verdicts.n;

	say(cli, arena_format(&cli->arena,
			      "nothing to remediate: of %zu commit%s, none by %s lacks a sign-off",
			      count, plural(count), who));
	return 0;
}

/* Someone who is handed a command with their own name in it signs as they commit today. */
static int draft_for_author(struct cli *cli, struct identity user)
{
	const struct outcome *outcome = &cli->run.outcome;
	struct span message = NO_SPAN;
	struct identity person;

	if (draft_find_signer(outcome, span_of(cli->options.author), &person, cli->err) < 0)
		return -1;
	if (!person.name.p)
		return print_nothing(cli, cli->options.author);
	if (user.name.n &&
	    identity_same_person(&outcome->inputs->mailmap, &cli->arena, user, person))
		message = draft_remediation(outcome, user);
	if (message.n)
		return cli_print(cli, message);
	if (!(message = draft_remediation(outcome, person)).n)
		return print_nothing(cli, cli->options.author);
	say(cli, arena_format(&cli->arena, "this counts only if %s commits it",
			      identity_format(&cli->arena, person)));
	return cli_print(cli, message);
}

int command_remediate(struct cli *cli)
{
	struct pending *pending = ARENA_NEW(&cli->arena, struct pending);
	struct identity user;
	struct span message;

	cli->options.entry.whole_history = true;
	if (run_select(&cli->run, cli->err) < 0 ||
	    pending_open(pending, &cli->arena, cli->err) < 0 ||
	    run_load_inputs(&cli->run, cli->err) < 0)
		return -1;
	user = config_user(&pending->config, ROLE_AUTHOR, &cli->arena);
	if (!user.name.n && !cli->options.author) {
		error_set(cli->err, "usage", "git does not know who you are");
		return error_hint(cli->err, "Set user.name and user.email with 'git config'.");
	}
	if (choose_rule(cli) < 0 || run_judge(&cli->run, cli->err) < 0 ||
	    count_earlier_drafts(cli) < 0)
		return -1;
	if (cli->options.author)
		return draft_for_author(cli, user);
	message = draft_remediation(&cli->run.outcome, user);
	return message.n ? cli_print(cli, message)
			 : print_nothing(cli, identity_format(&cli->arena, user));
}
