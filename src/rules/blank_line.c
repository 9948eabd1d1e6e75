#include "commitgate/rules/lines.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	bool after_title, before_trailers, forbidden;
};

static void require(struct rule_run *run, const struct options *opt, const struct commit *commit)
{
	struct span rest = commit->body, line = NO_SPAN;

	if (opt->after_title && span_next_line(&rest, &line) && span_trim(line).n) {
		rule_report(run, "after-title", line, "the line after the title is not blank");
		if (line_runs_on(commit->title, line))
			rule_fix(run,
				 "Make the title one whole line, and put a blank line after it.");
		else
			rule_edit(run, span_take(line, 0), SPAN("\n"));
	}
	if (!opt->before_trailers || !rule_footer(run)->crowded ||
	    rule_footer(run)->text.p == line.p)
		return;
	rest = rule_footer(run)->text;
	span_next_line(&rest, &line);
	rule_report(run, "before-trailers", line, "there is no blank line before the footer");
	rule_fix(run, "Put a blank line between the text and the footer.");
	rule_edit(run, span_take(line, 0), SPAN("\n"));
}

static void forbid(struct rule_run *run, const struct options *opt, const struct commit *commit)
{
	const struct footer *footer = rule_footer(run);

	if (opt->after_title && footer->body.n && footer->body.p != commit->body.p)
		rule_report(run, "after-title", span_take(footer->body, 0),
			    "there is a blank line before the body");
	else if (opt->before_trailers && footer->text.n && !footer->crowded)
		rule_report(run, "before-trailers", span_take(footer->text, 0),
			    "there is a blank line before the footer");
	else
		return;
	rule_fix(run, "Remove the blank line.");
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;

	if (!opt->forbidden)
		require(run, opt, commit);
	else if (!run->is_remediation)
		forbid(run, opt, commit);
}

const struct rule rule_blank_line = {
	.id = "blank-line",
	.summary = "A blank line separates the title from the body.",
	.why = "Git takes the whole first paragraph for the title, so without a blank line the "
	       "body ends up in one-line logs and mail subjects.",
	.fix = "Put a blank line after the title.",
	.edits = "adds the missing blank line, unless that would cut a wrapped title in two.",
	.codes = CODES("after-title", "before-trailers"),
	.flags = RULE_STYLE,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "after-title",
			  OPTION_BOOL(struct options, after_title),
			  .fallback = "true",
			  .help = "Require a blank line after the title." },
			{ .key = "before-trailers",
			  OPTION_BOOL(struct options, before_trailers),
			  .help = "Require a blank line before the footer." },
			{ .key = "forbidden",
			  OPTION_BOOL(struct options, forbidden),
			  .help = "Forbid a blank line in those places, instead of requiring "
				  "one." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n\nThe seal was worn.\n" },
			{ .message = "Stop the leak\nThe seal was worn.\n",
			  .finds = "after-title",
			  .fixed = "Stop the leak\n\nThe seal was worn.\n" },
			{ .with = "before-trailers: true",
			  .message = "Stop the leak\n\nThe seal was worn.\nRefs: #7\n",
			  .finds = "before-trailers",
			  .fixed = "Stop the leak\n\nThe seal was worn.\n\nRefs: #7\n" },
			{ 0 },
		},
};
