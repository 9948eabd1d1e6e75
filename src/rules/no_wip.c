#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span mark = title_wip_mark(rule_title(run));

	(void)commit, (void)options;
	if (mark.p)
		rule_report(run, "wip", mark, "'%.*s' marks the commit as unfinished", BRIEF(mark));
}

const struct rule rule_no_wip = {
	.id = "no-wip",
	.summary = "The title does not mark the commit as unfinished.",
	.why = "Work in progress should not land. The rule finds `WIP`, `Draft:` or `DO NOT MERGE` "
	       "at the start of the title or of its description, plain or in brackets, and a mark "
	       "such as `[WIP]` at its end.",
	.fix = "Finish the work and reword the title, or squash the commit into another.",
	.codes = CODES("wip"),
	.flags = RULE_STYLE | RULE_PULL_REQUEST | RULE_TITLE_ONLY,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Wipe the pump's cache\n" },
			{ .message = "WIP: add the pump\n", .finds = "wip" },
			{ .message = "[pump][DO NOT MERGE] Try a new seal\n", .finds = "wip" },
			{ .message = "feat: WIP add the pump\n", .finds = "wip" },
			{ 0 },
		},
};
