#include "commitgate/rules/rules.h"

struct options {
	size_t max;
};

static void check_branch(struct rule_run *run, const struct branch *branch, const void *options)
{
	const struct options *opt = options;
	size_t count = branch->commits.n;

	if (count <= opt->max)
		return;
	rule_report(run, "too-many", NO_SPAN, "the branch has %zu commit%s; the limit is %zu",
		    count, plural(count), opt->max);
	rule_measure(run, count, opt->max);
}

const struct rule rule_max_commits = {
	.id = "max-commits",
	.summary = "The branch has few enough commits.",
	.why = "A long run of small corrections is hard to review and to bisect. Merges are not "
	       "counted.",
	.fix = "Squash related commits, or split the branch. 'commitgate squash' drafts one "
	       "message for them all.",
	.codes = CODES("too-many"),
	.flags = RULE_ONE_BRANCH,
	.repair = REPAIR_CHANGE,
	.check_branch = check_branch,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "10",
			  .help = "Most commits allowed." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "max: 2", .titles = "Add the pump\nTest the pump\n" },
			{ .with = "max: 1",
			  .titles = "Add the pump\nTest the pump\n",
			  .finds = "too-many" },
			{ 0 },
		},
};
