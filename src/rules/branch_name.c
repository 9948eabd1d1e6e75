#include "commitgate/rules/rules.h"

struct options {
	struct items allowed, forbidden;
};

static void check_branch(struct rule_run *run, const struct branch *branch, const void *options)
{
	const struct options *opt = options;

	if (!branch->name.p)
		return;
	if (rule_search(run, &opt->forbidden, branch->name, NULL)) {
		rule_report(run, "forbidden", NO_SPAN, "the branch name '%.*s' is forbidden",
			    BRIEF(branch->name));
	} else if (opt->allowed.n && !rule_search(run, &opt->allowed, branch->name, NULL)) {
		rule_report(run, "not-allowed", NO_SPAN,
			    "the branch name '%.*s' has none of the allowed forms",
			    BRIEF(branch->name));
		rule_fix(run, "Rename it with 'git branch -m' to match one of: %s",
			 items_format(run->scratch, &opt->allowed));
	}
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	return opt->allowed.n || opt->forbidden.n ? NULL : "set 'allowed' or 'forbidden'";
}

const struct rule rule_branch_name = {
	.id = "branch-name",
	.summary = "The proposed branch has a name of the agreed form.",
	.why = "Automation and clean-up often go by branch names. A range that no branch names, "
	       "such as one on a detached HEAD, is not judged.",
	.fix = "Rename the branch with 'git branch -m'.",
	.codes = CODES("not-allowed", "forbidden"),
	.flags = RULE_ONE_BRANCH,
	.repair = REPAIR_CHANGE,
	.check_branch = check_branch,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_BRANCHES),
			  .help = "Forms of which the name must have one." },
			{ .key = "forbidden",
			  OPTION_LIST(struct options, forbidden, TYPE_BRANCHES),
			  .help = "Forms that it must not have." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "allowed: ['fix/*', {matches: '^PROJ-[0-9]+'}]",
			  .branch = "fix/leak" },
			{ .with = "allowed: ['fix/*']",
			  .branch = "patch-1",
			  .finds = "not-allowed" },
			{ 0 },
		},
};
