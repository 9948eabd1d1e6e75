#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	int in;
	struct items require, forbid;
};

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	const char *part = part_names[opt->in];
	struct span text = rule_part(run, (enum part)opt->in), match;
	bool is_exempt = rule_part_is_exempt(run, (enum part)opt->in);
	bool in_title = part_is_in_title((enum part)opt->in);

	VEC_EACH(pattern, opt->require) {
		if (!is_exempt && !rule_search(run, &(struct items){ pattern, 1 }, text, NULL)) {
			rule_report(run, "required", in_title ? text : rule_end_of_message(commit),
				    "the %s does not match %.*s", part, BRIEF(pattern->text));
			rule_fix(run, "Reword the %s so that it matches.", part);
		}
	}
	/* A draft mark does not hide a title from `require`, but it can be forbidden. */
	if (opt->in == PART_TITLE)
		text = commit->subject;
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

static bool reads_description(const void *options)
{
	return !part_is_in_title((enum part)((const struct options *)options)->in);
}

const struct rule rule_pattern = {
	.id = "pattern",
	.summary = "Part of the message matches, or does not match, a regular expression.",
	.why = "Use this for conventions that no other rule covers, and give each use a name and a "
	       "`help` text. Patterns are PCRE2 with Unicode classes. `^` and `$` match at each "
	       "line, and `\\A` and `\\z` at the ends of the part. A title is matched without the "
	       "marks of a squash, such as a final `(#N)`, and a revert's title need not match "
	       "`require`.",
	.fix = "Remove or reword the marked text.",
	.codes = CODES("required", "forbidden"),
	.flags = RULE_PULL_REQUEST,
	.check = check,
	.reads_description = reads_description,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "in",
			  OPTION_CHOICE(struct options, in, part_names),
			  .help = "Where to search. " PART_HELP },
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
			{ .with = "in: footer, require: '^Closes #'",
			  .message = "Stop the leak\n\nThe seal was worn.\n\nCloses #7\n" },
			{ 0 },
		},
};
