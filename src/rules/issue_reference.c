#include "commitgate/rules/rules.h"

enum {
	MODE_REQUIRE,
	MODE_REQUIRE_CLOSING,
	MODE_FORBID_CLOSING
};
static const char *const mode_names[] = { "require", "require-closing", "forbid-closing", NULL };

struct options {
	int mode;
	struct items references, closing;
};

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	const struct items *patterns = opt->mode == MODE_REQUIRE ? &opt->references : &opt->closing;
	struct span match;
	/* The subject leaves out the (#N) that a squash gains, which names no issue. */
	bool found = rule_search(run, patterns, commit->subject, &match) ||
		     rule_search(run, patterns, commit->body, &match);

	if (opt->mode == MODE_FORBID_CLOSING && found) {
		rule_report(run, "closing", match, "'%.*s' would close the issue", BRIEF(match));
		rule_fix(run, "Mention the issue without a closing keyword, and close it from the "
			      "pull request.");
	} else if (opt->mode != MODE_FORBID_CLOSING && !found && !run->shape_exempt) {
		rule_report(run, "missing", rule_end_of_message(commit),
			    opt->mode == MODE_REQUIRE ? "no issue is mentioned"
						      : "no issue is closed");
	}
}

const struct rule rule_issue_reference = {
	.id = "issue-reference",
	.summary = "The message names an issue, or does not close one.",
	.why = "A reference ties a change to its discussion. A closing keyword in a commit acts "
	       "again in every fork and backport. A final `(#N)` is not a reference.",
	.fix = "Name the issue, as in 'Fixes #123'.",
	.codes = CODES("missing", "closing"),
	.flags = RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "mode",
			  OPTION_CHOICE(struct options, mode, mode_names),
			  .help = "Require any reference, require one that closes an issue, or "
				  "forbid those." },
			{ .key = "references",
			  OPTION_LIST(struct options, references, TYPE_PATTERNS),
			  .fallback = "['#[0-9]+\\b', '/issues/[0-9]+\\b']",
			  .help = "What counts as a reference." },
			{ .key = "closing",
			  OPTION_LIST(struct options, closing, TYPE_PATTERNS),
			  .fallback = "'(?i)\\b(close[sd]?|fix(e[sd])?|resolve[sd]?):? "
				      "+(([\\w.-]+/[\\w.-]+)?#|https?://\\S+/issues/)[0-9]+\\b'",
			  .help = "What counts as closing an issue." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "references: '\\bPROJ-[0-9]+\\b'",
			  .message = "Stop the leak\n\nSee PROJ-12.\n" },
			{ .message = "Stop the leak (#41)\n", .finds = "missing" },
			{ .with = "mode: forbid-closing",
			  .message = "Stop the leak\n\nFixes #7\n",
			  .finds = "closing" },
			{ 0 },
		},
};
