#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rules.h"

struct options {
	bool before_trailers;
};

/* The first of the message's last lines that look like trailers, if prose touches it. */
static struct span crowded_trailer(struct span body)
{
	struct span rest = span_trim_end(body), line, first = NO_SPAN;
	struct trailer trailer;

	while (span_last_line(&rest, &line) && span_trim(line).n) {
		if (!span_starts(line, SPAN("BREAKING CHANGE:")) &&
		    !trailer_parse_line(line, &trailer))
			return first;
		first = line;
	}
	return NO_SPAN;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span rest = commit->body, line;

	if (span_next_line(&rest, &line) && span_trim(line).n)
		rule_report(run, "after-title", line, "the line after the title is not blank");
	if (opt->before_trailers && (line = crowded_trailer(commit->body)).p) {
		rule_report(run, "before-trailers", line,
			    "there is no blank line before the trailers");
		rule_fix(run, "Put a blank line between the text and the trailers.");
	}
}

const struct rule rule_blank_line = {
	.id = "blank-line",
	.summary = "A blank line separates the title from the body.",
	.why = "Git takes the whole first paragraph for the title.",
	.fix = "Put a blank line after the title.",
	.codes = CODES("after-title", "before-trailers"),
	.flags = RULE_STYLE,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "before-trailers",
			  OPTION_BOOL(struct options, before_trailers),
			  .help = "Also require one before the closing trailers." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n\nThe seal was worn.\n" },
			{ .message = "Stop the leak\nThe seal was worn.\n",
			  .finds = "after-title" },
			{ .with = "before-trailers: true",
			  .message = "Stop the leak\n\nThe seal was worn.\nRefs: #7\n",
			  .finds = "before-trailers" },
			{ 0 },
		},
};
