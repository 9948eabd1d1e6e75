#include "commitgate/rules/rules.h"

enum {
	IN_MESSAGE,
	IN_TITLE,
	IN_BODY,
	IN_DESCRIPTION
};
static const char *const part_names[] = { "message", "title", "body", "description", NULL };

struct options {
	int in;
	struct items require, forbid;
};

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	const char *part = part_names[opt->in];
	struct span text = opt->in == IN_MESSAGE ? commit->message
			   : opt->in == IN_TITLE ? commit->subject
						 : commit->body,
		    match;
	bool shape_exempt =
		opt->in == IN_TITLE ? run->shape_exempt : commit->is_fixup && run->shape_exempt;

	if (opt->in >= IN_BODY)
		span_eat(&text, SPAN("\n"));
	VEC_EACH(pattern, opt->require) {
		if (!shape_exempt && !rule_search(run, &(struct items){ pattern, 1 }, text, NULL)) {
			rule_report(run, "required",
				    opt->in == IN_TITLE ? text : rule_end_of_message(commit),
				    "the %s does not match %.*s", part, BRIEF(pattern->text));
			rule_fix(run, "Reword the %s so that it matches.", part);
		}
	}
	VEC_EACH(pattern, opt->forbid)
		if (rule_search(run, &(struct items){ pattern, 1 }, text, &match))
			rule_report(run, "forbidden", match,
				    "the %s matches the forbidden pattern %.*s", part,
				    BRIEF(pattern->text));
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	return opt->require.n || opt->forbid.n ? NULL : "set 'require' or 'forbid'";
}

const struct rule rule_pattern = {
	.id = "pattern",
	.summary = "Part of the message matches, or does not match, a regular expression.",
	.why = "For conventions that no other rule covers. Give each use a name and a `help` text. "
	       "Patterns are PCRE2 with Unicode classes; "
	       "`^` and `$` match at each line, and `\\A` and `\\z` at the ends. A title is "
	       "matched without its final `(#N)`, and a revert's need not match `require`.",
	.fix = "Remove or reword the marked text.",
	.codes = CODES("required", "forbidden"),
	.flags = RULE_PULL_REQUEST,
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "in",
			  OPTION_CHOICE(struct options, in, part_names),
			  .help = "Where to search. `description` is another name for `body`." },
			{ .key = "require",
			  OPTION_LIST(struct options, require, TYPE_PATTERNS),
			  .help = "Patterns that must all match." },
			{ .key = "forbid",
			  OPTION_LIST(struct options, forbid, TYPE_PATTERNS),
			  .help = "Patterns of which none may match." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "in: title, require: '\\bPROJ-\\d+\\b'",
			  .message = "PROJ-12 Stop the leak\n" },
			{ .with = "in: title, require: '\\bPROJ-\\d+\\b'",
			  .message = "Stop the leak\n",
			  .finds = "required" },
			{ .with = "forbid: '(?i)password='",
			  .message = "Log in\n\nUse password=swordfish.\n",
			  .finds = "forbidden" },
			{ 0 },
		},
};
