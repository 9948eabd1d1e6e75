#include "commitgate/commit/title.h"
#include "commitgate/rules/rules.h"

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span mark = title_wip_mark(commit->subject);

	(void)options;
	if (mark.p)
		rule_report(run, "wip", mark, "'%.*s' marks the commit as unfinished", BRIEF(mark));
}

const struct rule rule_no_wip = {
	.id = "no-wip",
	.summary = "The title does not mark the commit as unfinished.",
	.why = "Work in progress should not land. The rule finds a leading `WIP`, `Draft:` or `DO "
	       "NOT MERGE`, the same as a tag or in parentheses, and a final `[WIP]`.",
	.fix = "Finish the work and reword the title, or squash the commit into another.",
	.codes = CODES("wip"),
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Wipe the pump's cache\n" },
			{ .message = "WIP: add the pump\n", .finds = "wip" },
			{ .message = "[pump][DO NOT MERGE] Try a new seal\n", .finds = "wip" },
			{ 0 },
		},
};
