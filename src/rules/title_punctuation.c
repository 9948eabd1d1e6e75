#include "commitgate/rules/labels.h"
#include "commitgate/rules/rules.h"

struct options {
	const char *forbidden;
	bool ellipsis;
};

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span title = commit->subject, last;

	if (!title.n || (opt->ellipsis && span_ends(title, SPAN("..."))))
		return;
	last = span_skip(title, utf8_take(title, title.n - 1).n);
	if (span_find(span_of(opt->forbidden), last) && !rule_header_is_broken(run, commit))
		rule_report(run, "trailing", last, "the title ends with '%.*s'", SPAN_ARG(last));
}

const struct rule rule_title_punctuation = {
	.id = "title-punctuation",
	.summary = "The title does not end in punctuation.",
	.why = "A title is a heading, not a sentence.",
	.fix = "Remove the final punctuation.",
	.codes = CODES("trailing"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "forbidden",
			  OPTION_TEXT(struct options, forbidden),
			  .fallback = "'.,;:!?。'",
			  .help = "Characters that may not come last." },
			{ .key = "ellipsis",
			  OPTION_BOOL(struct options, ellipsis),
			  .help = "Accept a final `...`." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n" },
			{ .message = "Stop the leak. (#7)\n", .finds = "trailing" },
			{ 0 },
		},
};
