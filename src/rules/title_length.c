#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	size_t min, max;
};

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span title = rule_part(run, PART_TITLE);
	size_t length = commit->is_plain ? title.n : utf8_length(title);

	if (length > opt->max) {
		rule_report(run, "too-long", utf8_skip(title, opt->max),
			    "the title has %zu characters; the limit is %zu", length, opt->max);
		rule_measure(run, length, opt->max);
	} else if (length < opt->min) {
		rule_report(run, "too-short", title,
			    "the title has %zu character%s; the minimum is %zu", length,
			    plural(length), opt->min);
		rule_measure(run, length, opt->min);
		rule_fix(run, "Say in the title what the commit changes.");
	}
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	return opt->min > opt->max ? "'min' is above 'max'" : NULL;
}

const struct rule rule_title_length = {
	.id = "title-length",
	.summary = "The title stays within a length limit.",
	.why = "One-line logs and review pages cut long titles short. Characters count as people "
	       "see them. What a forge adds to a squash, such as a final `(#N)`, does not count.",
	.fix = "Shorten the title, and move the detail into the body.",
	.codes = CODES("too-long", "too-short"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "min",
			  OPTION_MINIMUM(struct options, min),
			  .help = "Fewest characters." },
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "72",
			  .help = "Most characters." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "max: 8", .message = "Fix typo (#41)\n" },
			{ .with = "max: 8", .message = "Fix typos\n", .finds = "too-long" },
			{ .with = "min: 5", .message = "Fix\n", .finds = "too-short" },
			{ 0 },
		},
};
