#include "commitgate/commit/ticket.h"
#include "commitgate/rules/rules.h"

#define EXAMPLE_REFERENCE "Fixes #123"

enum {
	MODE_REQUIRE,
	MODE_REQUIRE_CLOSING,
	MODE_FORBID_CLOSING,
	MODE_FORBID,
	MODE_OPTIONAL
};
static const char *const mode_names[] = { "require", "require-closing", "forbid-closing",
					  "forbid",  "optional",	NULL };

struct options {
	int mode;
	struct items references, closing;
	bool from_branch;
};

/* Branch names are often in small letters, and join words with "_", which a pattern's \b is not. */
static struct span ticket_of_branch(struct rule_run *run, const struct options *opt)
{
	struct span name = span_of(run->branch), match;
	char *upper;

	if (!name.n)
		return NO_SPAN;
	if (rule_search(run, &opt->references, name, &match) && match.p[0] != '/' &&
	    match.p[0] != '#')
		return match;
	upper = (char *)arena_copy(run->scratch, name).p;
	for (size_t i = 0; i < name.n; i++) {
		if (upper[i] == '_')
			upper[i] = ' ';
		else if (upper[i] >= 'a' && upper[i] <= 'z')
			upper[i] = (char)(upper[i] - 'a' + 'A');
	}
	/* A pattern for any project's key would now take "patch-1" for a ticket. */
	if (rule_search(run, &opt->references, (struct span){ upper, name.n }, &match) &&
	    ascii_is_alpha(match.p[0]))
		VEC_EACH(pattern, opt->references)
			if (span_find(pattern->text, span_while(match, ascii_is_alpha)))
				return match;
	return ticket_in_branch(name);
}

/* Returns whether the branch names a ticket. */
static bool check_branch_ticket(struct rule_run *run, const struct options *opt,
				const struct commit *commit)
{
	struct span ticket = ticket_of_branch(run, opt);
	const char *sign;

	if (!ticket.n || ticket_is_named(commit->subject, ticket) ||
	    ticket_is_named(commit->body, ticket))
		return ticket.n > 0;
	sign = span_while(ticket, ascii_is_digit).n == ticket.n ? "#" : "";
	rule_report(run, "branch", rule_end_of_message(commit),
		    "the branch is for %s%.*s, which the message does not name", sign,
		    BRIEF(ticket));
	rule_fix(run, "Name it, as in 'Refs: %s%.*s'.", sign, BRIEF(ticket));
	return true;
}

/* The usual advice is no help where the policy has patterns of its own. */
static void report_missing(struct rule_run *run, const struct commit *commit,
			   const struct items *patterns, const char *verb)
{
	rule_report(run, "missing", rule_end_of_message(commit), "no issue is %s", verb);
	if (!rule_search(run, patterns, SPAN(EXAMPLE_REFERENCE), NULL))
		rule_fix(run, "Name the issue in a form that matches %s",
			 items_format(run->scratch, patterns));
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	bool closing = opt->mode == MODE_REQUIRE_CLOSING || opt->mode == MODE_FORBID_CLOSING;
	const struct items *patterns = closing ? &opt->closing : &opt->references;
	bool has_ticket =
		opt->from_branch && !run->shape_exempt && check_branch_ticket(run, opt, commit);
	struct span match;
	/* The subject leaves out the (#N) that a squash gains, which names no issue. */
	bool found = rule_search(run, patterns, commit->subject, &match) ||
		     rule_search(run, patterns, commit->body, &match);

	if (opt->mode == MODE_FORBID_CLOSING && found) {
		rule_report(run, "closing", match, "'%.*s' would close the issue", BRIEF(match));
		rule_fix(run, "Mention the issue without a closing keyword, and close it from the "
			      "pull request.");
	} else if (opt->mode == MODE_FORBID && found) {
		rule_report(run, "forbidden", match, "'%.*s' refers to an issue", BRIEF(match));
		rule_fix(run, "Remove the reference, and make it in the pull request instead.");
	} else if (opt->mode == MODE_REQUIRE && !found && !has_ticket && !run->shape_exempt) {
		report_missing(run, commit, patterns, "mentioned");
	} else if (opt->mode == MODE_REQUIRE_CLOSING && !found && !run->shape_exempt) {
		report_missing(run, commit, patterns, "closed");
	}
}

static bool reads_branch(const void *options)
{
	return ((const struct options *)options)->from_branch;
}

const struct rule rule_issue_reference = {
	.id = "issue-reference",
	.summary = "The message names an issue, or does not close one.",
	.why = "A reference ties a change to its discussion. A closing keyword in a commit acts "
	       "again in every fork and backport. A final `(#N)` is not a reference.",
	.fix = "Name the issue, as in '" EXAMPLE_REFERENCE "'.",
	.codes = CODES("missing", "closing", "forbidden", "branch"),
	.flags = RULE_PULL_REQUEST,
	.check = check,
	.reads_branch = reads_branch,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "mode",
			  OPTION_CHOICE(struct options, mode, mode_names),
			  .help = "`require` asks for a reference, and `require-closing` for one "
				  "that closes an issue. `forbid-closing` refuses such a one, and "
				  "`forbid` refuses all. With `optional`, only `from-branch` asks "
				  "for anything." },
			{ .key = "references",
			  OPTION_LIST(struct options, references, TYPE_PATTERNS),
			  .fallback = "['https?://\\S+(*SKIP)(*F)|(?<!&)#[1-9][0-9]*\\b(?! +0x)', "
				      "'/issues/[0-9]+\\b']",
			  .help = "What counts as a reference. The default passes over HTML "
				  "entities, the fragments of links and the frames of a stack "
				  "trace." },
			{ .key = "closing",
			  OPTION_LIST(struct options, closing, TYPE_PATTERNS),
			  .fallback = "'(?i)\\b(close[sd]?|fix(e[sd])?|resolve[sd]?):? "
				      "+(([\\w.-]+/[\\w.-]+)?#|https?://\\S+/issues/)[0-9]+\\b'",
			  .help = "What counts as closing an issue." },
			{ .key = "from-branch",
			  OPTION_BOOL(struct options, from_branch),
			  .help = "A ticket in the name of the branch must be in the message. That "
				  "is a match of `references`, a key such as `PROJ-12`, or the "
				  "number in `12-pump` or `issue-12`." },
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
			{ .with = "from-branch: true",
			  .branch = "PROJ-12-pump",
			  .message = "Stop the leak\n\nRefs: PROJ-21\n",
			  .finds = "branch" },
			{ .with = "mode: forbid",
			  .message = "Stop the leak of #7\n",
			  .finds = "forbidden" },
			{ 0 },
		},
};
