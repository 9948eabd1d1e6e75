#include "commitgate/rules/rules.h"

enum {
	LEADING,
	TRAILING,
	TAB
};
static const char *const fault_names[] = { "leading", "trailing", "tab", NULL };

enum {
	TAB_WIDTH = 8
};

struct options {
	unsigned title, body;
};

static bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

/* In the body a tab becomes the spaces that it showed as. In the title it only parts two words. */
static struct span without_tabs(struct arena *arena, struct span line, bool is_title)
{
	struct buf out = { 0 };
	size_t column = 0;
	struct span piece;

	while (span_next(&line, '\t', &piece)) {
		size_t spaces;

		column += utf8_width(piece);
		spaces = is_title ? 1 : TAB_WIDTH - column % TAB_WIDTH;
		buf_add(&out, is_title ? span_trim_end(piece) : piece);
		if (is_title)
			line = span_skip(line, span_while(line, is_blank).n);
		if (line.n)
			buf_repeat(&out, ' ', spaces);
		column += spaces;
	}
	return buf_finish(&out, arena);
}

static void check_line(struct rule_run *run, const struct commit *commit, struct span line,
		       unsigned faults)
{
	const char *tab = chosen(faults, TAB) ? span_find_byte(line, '\t') : NULL;
	bool is_title = line.p == commit->title.p;
	const char *noun = is_title ? "title" : "line";
	struct span stray;

	if (chosen(faults, LEADING) && (stray = span_while(line, ascii_is_space)).n) {
		rule_report(run, "leading", stray, "the %s starts with whitespace", noun);
		/* In the body, indentation marks code, quotations and folded trailers. */
		if (is_title || stray.n == line.n)
			rule_edit(run, stray, SPAN(""));
	} else if (chosen(faults, TRAILING) && (stray = span_skip(line, span_trim_end(line).n)).n) {
		rule_report(run, "trailing", stray, "the %s ends with whitespace", noun);
		rule_edit(run, stray, SPAN(""));
	} else if (tab) {
		rule_report(run, "tab", (struct span){ tab, 1 }, "the %s has a tab", noun);
		/* Git knows the paths that it lists under "Conflicts:" by their tabs. */
		if (rule_is_listed(run) &&
		    (is_title || !span_find(commit->body, SPAN("Conflicts:\n\t"))))
			rule_edit(run, line, without_tabs(run->scratch, line, is_title));
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span rest = commit->body, line;

	check_line(run, commit, commit->title, opt->title);
	while (opt->body && span_next_line(&rest, &line))
		check_line(run, commit, line, opt->body);
}

static bool reads_description(const void *options)
{
	return ((const struct options *)options)->body != 0;
}

const struct rule rule_whitespace = {
	.id = "whitespace",
	.summary = "The message has no stray whitespace.",
	.why = "It is invisible to the writer, and misaligns logs for everyone else. The CR of a "
	       "CRLF is not whitespace.",
	.fix = "Remove it, and indent with spaces.",
	.edits = "removes whitespace around the title and at the ends of lines, and turns tabs "
		 "into spaces. It keeps the body's indentation.",
	.codes = fault_names,
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.reads_description = reads_description,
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
			{ .message = " Stop the leak\n",
			  .finds = "leading",
			  .fixed = "Stop the leak\n" },
			{ .message = "Stop the leak\n\nThe seal was worn. \n",
			  .finds = "trailing",
			  .fixed = "Stop the leak\n\nThe seal was worn.\n" },
			{ .message = "Stop the\tleak\n",
			  .finds = "tab",
			  .fixed = "Stop the leak\n" },
			{ 0 },
		},
};
