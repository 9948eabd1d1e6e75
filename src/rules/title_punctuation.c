#include "commitgate/rules/lines.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	const char *forbidden;
	bool ellipsis;
};

/* Some punctuation says something: "?", "dbg!", "git add .", "main.." and "std::". */
static void offer_removal(struct rule_run *run, struct span title, struct span last)
{
	struct span kept = span_between(title.p, last.p), before;

	if (!kept.n || !span_find(SPAN(".,;:。，；！"), last))
		return;
	before = last_character(kept);
	if (span_find(SPAN(")]\"'`”’）」%"), before) || utf8_is_word(utf8_next(&before)))
		rule_edit(run, last, SPAN(""));
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span title = commit->subject, last;

	if (!title.n || (opt->ellipsis && span_ends(title, SPAN("..."))))
		return;
	last = last_character(title);
	/* A title that has to be written again needs no second finding. */
	if (!span_find(span_of(opt->forbidden), last) ||
	    (run->header.required && rule_title(run)->header.problem))
		return;
	rule_report(run, "trailing", last, "the title ends with '%.*s'", SPAN_ARG(last));
	offer_removal(run, title, last);
}

const struct rule rule_title_punctuation = {
	.id = "title-punctuation",
	.summary = "The title does not end in punctuation.",
	.why = "A title is a heading, not a sentence. A squash's final `(#N)` does not hide the "
	       "character before it.",
	.fix = "Remove the final punctuation.",
	.edits = "removes a single mark that follows a word. It keeps `?`, `...`, a dot that may "
		 "be a path, and `!`, which may be part of a name such as `dbg!`.",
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
			{ .message = "Stop the leak. (#7)\n",
			  .finds = "trailing",
			  .fixed = "Stop the leak (#7)\n" },
			{ .message = "Explain git add .\n", .finds = "trailing" },
			{ 0 },
		},
};
