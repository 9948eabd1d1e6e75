#include "commitgate/rules/rules.h"

enum {
	LEADING,
	TRAILING,
	TAB
};
static const char *const fault_names[] = { "leading", "trailing", "tab", NULL };

struct options {
	unsigned title, body;
};

static void check_line(struct rule_run *run, struct span line, unsigned faults, const char *noun)
{
	const char *tab = chosen(faults, TAB) ? span_find_byte(line, '\t') : NULL;

	if (!line.n)
		return;
	if (chosen(faults, LEADING) && ascii_is_space(line.p[0]))
		rule_report(run, "leading", span_while(line, ascii_is_space),
			    "the %s starts with whitespace", noun);
	else if (chosen(faults, TRAILING) && ascii_is_space(line.p[line.n - 1]))
		rule_report(run, "trailing", span_skip(line, span_trim_end(line).n),
			    "the %s ends with whitespace", noun);
	else if (tab)
		rule_report(run, "tab", (struct span){ tab, 1 }, "the %s has a tab", noun);
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span rest = commit->body, line;

	check_line(run, commit->title, opt->title, "title");
	while (opt->body && span_next_line(&rest, &line))
		check_line(run, line, opt->body, "line");
}

const struct rule rule_whitespace = {
	.id = "whitespace",
	.summary = "The message has no stray whitespace.",
	.why = "It is invisible to the writer, and misaligns logs for everyone else. The CR of a "
	       "CRLF is not whitespace.",
	.fix = "Remove it, and indent with spaces.",
	.codes = fault_names,
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "title",
			  OPTION_CHOICES(struct options, title, fault_names),
			  .fallback = "[leading, trailing, tab]",
			  .help = "What to flag in the title." },
			{ .key = "body",
			  OPTION_CHOICES(struct options, body, fault_names),
			  .fallback = "[trailing]",
			  .help = "What to flag in the body." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n\n    make check\n" },
			{ .message = " Stop the leak\n", .finds = "leading" },
			{ 0 },
		},
};
