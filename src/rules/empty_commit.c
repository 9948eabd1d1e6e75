#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rules.h"

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span text = commit->message;
	struct remediation remediation;

	(void)options;
	if (rule_commit_is_empty(run) && !remediation_next(&text, &remediation))
		rule_report(run, "empty", NO_SPAN, "the commit changes nothing");
}

const struct rule rule_empty_commit = {
	.id = "empty-commit",
	.summary = "The commit changes something.",
	.why = "Empty commits are usually left over from restarting CI. A DCO remediation commit "
	       "may be empty.",
	.fix = "Drop the commit.",
	.codes = CODES("empty"),
	.flags = RULE_STORED | RULE_STYLE,
	.repair = REPAIR_CHANGE,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n", .paths = "src/pump.c" },
			{ .message = "Restart CI\n", .finds = "empty" },
			{ 0 },
		},
};
