#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	int in;
	struct items require, forbid;
};

static bool matches(struct rule_run *run, struct item *pattern, struct span text,
		    struct span *match)
{
	return rule_search(run, &(struct items){ pattern, 1 }, text, match);
}

static void report_required(struct rule_run *run, const struct commit *commit, enum part part,
			    struct item *pattern)
{
	const char *name = part_names[part];
	struct span match;

	if (part == PART_BODY && matches(run, pattern, rule_part(run, PART_DESCRIPTION), &match) &&
	    rule_footer(run)->text.n && span_end(match) > rule_footer(run)->text.p) {
		rule_report(
			run, "required", match,
			"the body does not match %.*s; this match is in the footer, which is not "
			"part of the body",
			BRIEF(pattern->text));
		rule_fix(run, "Say it in the text above the footer. If the footer should count, "
			      "give the rule 'in: description' in the policy.");
		return;
	}
	rule_report(run, "required",
		    part_is_in_title(part) ? rule_part(run, part) : rule_end_of_message(commit),
		    "the %s does not match %.*s", name, BRIEF(pattern->text));
	rule_fix(run, "Reword the %s so that it matches.", name);
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	enum part part = (enum part)opt->in;
	struct span text = rule_part(run, part), match;

	VEC_EACH(pattern, opt->require)
		if (!rule_part_is_exempt(run, part) && !matches(run, pattern, text, NULL))
			report_required(run, commit, part, pattern);
	/* A draft mark does not hide a title from `require`, but it can be forbidden. */
	if (part == PART_TITLE)
		text = commit->subject;
	VEC_EACH(pattern, opt->forbid)
		if (matches(run, pattern, text, &match))
			rule_report(run, "forbidden", match,
				    "the %s matches the forbidden pattern %.*s", part_names[part],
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
