#include "commitgate/rules/rules.h"

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span marks = span_between(commit->title.p, commit->subject.p), prefix;

	(void)options;
	/* Making a fixup is normal, and so is sharing one for review. Landing one is the fault. */
	if (!commit->is_fixup || run->context == CONTEXT_COMMIT_MSG)
		return;
	/* A forge's own words may come first. */
	while (span_next_word(&marks, &prefix) && !span_ends(prefix, SPAN("!")))
		;
	rule_report(run, "fixup", prefix, "this '%.*s' commit has not been squashed",
		    SPAN_ARG(prefix));
	if (run->context == CONTEXT_PRE_PUSH)
		rule_soften(run);
}

/* Where a fixup can land with a mere warning, its prefix must not excuse it from other rules. */
static unsigned traits_under(enum severity severity, enum context context)
{
	bool is_local = context == CONTEXT_COMMIT_MSG || context == CONTEXT_PRE_PUSH;

	return severity == SEVERITY_ERROR || is_local ? TRAIT_JUDGES_FIXUPS : 0;
}

const struct rule rule_no_fixup = {
	.id = "no-fixup",
	.summary = "No `fixup!`, `squash!` or `amend!` commit is left over.",
	.why = "Such a commit is meant to be folded into another before it lands. The commit-msg "
	       "hook accepts it, and the pre-push hook only warns of it.",
	.fix = "Fold it into the commit that it corrects.",
	.codes = CODES("fixup"),
	.flags = RULE_PULL_REQUEST | RULE_TITLE_ONLY,
	.traits_under = traits_under,
	.repair = REPAIR_AUTOSQUASH,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Fix up the pump\n" },
			{ .message = "fixup! Add the pump\n", .finds = "fixup" },
			{ 0 },
		},
};
