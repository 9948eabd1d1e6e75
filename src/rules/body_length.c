#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	bool required, count_trailers;
	size_t min, max, max_lines;
};

static void report_size(struct rule_run *run, const char *code, struct span body, const char *unit,
			size_t actual, size_t limit)
{
	rule_report(run, code, span_take(body, 0), "the body has %zu %s%s; the %s is %zu", actual,
		    unit, plural(actual), actual < limit ? "minimum" : "limit", limit);
	rule_measure(run, actual, limit);
	if (actual > limit)
		rule_fix(run, "Shorten the body, or split the commit.");
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span body = span_trim(opt->count_trailers ? commit->body : rule_footer(run)->body),
		    line;
	/* Nothing is counted that cannot change the verdict. */
	size_t enough = body.n > opt->max ? NO_LIMIT : opt->min, length = 0;
	size_t lines = body.n > opt->max_lines ? span_count(body, '\n') + 1 : 0;

	if (run->is_remediation)
		return;
	for (struct span rest = body; length < enough && span_next_line(&rest, &line);)
		length += utf8_length(line);

	if (!body.n && opt->required)
		rule_report(run, "missing", rule_end_of_message(commit),
			    "the message has no body%s",
			    span_trim(commit->body).n ? " besides its footer" : "");
	else if (body.n && length < opt->min)
		report_size(run, "too-short", body, "character", length, opt->min);
	else if (length > opt->max)
		report_size(run, "too-long", body, "character", length, opt->max);
	else if (lines > opt->max_lines)
		report_size(run, "too-long", body, "line", lines, opt->max_lines);
}

const struct rule rule_body_length = {
	.id = "body-length",
	.summary = "The message has a body of a reasonable size.",
	.why = "The title says what changed, but only the body can say why. The footer is not part "
	       "of the body, so a sign-off or a `BREAKING CHANGE:` note alone does not satisfy the "
	       "rule.",
	.fix = "Explain in the body why the change is needed.",
	.codes = CODES("missing", "too-short", "too-long"),
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "required",
			  OPTION_BOOL(struct options, required),
			  .fallback = "true",
			  .help = "There must be a body." },
			{ .key = "min",
			  OPTION_MINIMUM(struct options, min),
			  .help = "Fewest characters, if there is a body. Line ends do not "
				  "count." },
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "none",
			  .help = "Most characters." },
			{ .key = "max-lines",
			  OPTION_SIZE(struct options, max_lines),
			  .fallback = "none",
			  .help = "Most lines." },
			{ .key = "count-trailers",
			  OPTION_BOOL(struct options, count_trailers),
			  .help = "Count the footer as part of the body." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n\nThe seal was worn.\n" },
			{ .message = "Stop the leak\n\nSigned-off-by: " EXAMPLE_AUTHOR "\n",
			  .finds = "missing" },
			{ .with = "min: 20",
			  .message = "Stop the leak\n\nWorn seal.\n",
			  .finds = "too-short" },
			{ 0 },
		},
};
