#include "commitgate/rules/rules.h"

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	(void)options;
	if (commit->kind == KIND_MERGE)
		rule_report(run, "merge", NO_SPAN, "this is a merge of %zu parents",
			    commit->parent_count);
}

const struct rule rule_no_merge = {
	.id = "no-merge",
	.summary = "History is linear.",
	.why = "Merges from the base branch clutter a proposed change. A merge is known by its "
	       "parents, never by its wording.",
	.fix = "Build the branch on top of its base instead of merging the base into it.",
	.codes = CODES("merge"),
	.flags = RULE_MERGES,
	.repair = REPAIR_CHANGE,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Merge the two pump drivers\n" },
			{ .message = "Catch up with main\n", .merge = true, .finds = "merge" },
			{ 0 },
		},
};
