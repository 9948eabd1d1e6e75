#include "commitgate/commit/trailers.h"
#include "commitgate/rules/lines.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

enum {
	EXEMPT_URLS,
	EXEMPT_TRAILERS,
	EXEMPT_INDENTED,
	EXEMPT_QUOTED,
	EXEMPT_FENCED,
	EXEMPT_LAST_WORD,
	EXEMPT_LOGS
};
static const char *const exempt_names[] = { "urls",   "trailers",  "indented", "quoted",
					    "fenced", "last-word", "logs",     NULL };

enum {
	IN_BODY,
	IN_FOOTER
};
static const char *const place_names[] = { "body", "footer", NULL };

struct options {
	size_t max;
	unsigned in, exempt;
	struct items exempt_lines;
};

/* What the lines above say about a line. */
struct surroundings {
	bool fenced, in_log;
};

static bool has_url(struct span line)
{
	const char *mark = span_find(line, SPAN("://"));

	return mark && mark > line.p && ascii_is_alpha(mark[-1]) && mark + 3 < span_end(line) &&
	       mark[3] != ' ';
}

static bool is_in(struct span line, struct span part)
{
	return part.n && line.p >= part.p;
}

/* Squashes scatter sign-offs through the body, outside the footer. */
static bool is_trailer(struct rule_run *run, struct span line)
{
	return line_gives_credit(line) || (trailer_parse_line(line, &(struct trailer){ 0 }) &&
					   is_in(line, rule_footer(run)->text));
}

static bool fits_but_for_last_word(struct span line, size_t max)
{
	const char *space = span_find_last_byte(line, ' ');

	return !space || utf8_length(span_between(line.p, space)) <= max;
}

static bool is_exempt(struct rule_run *run, const struct options *opt, struct span line,
		      struct surroundings around)
{
	struct span rest = line;
	struct remediation remediation;

	/* The DCO app reads a remediation only if it is all on one line. */
	return (chosen(opt->exempt, EXEMPT_URLS) && has_url(line)) ||
	       (chosen(opt->exempt, EXEMPT_TRAILERS) && is_trailer(run, line)) ||
	       (chosen(opt->exempt, EXEMPT_INDENTED) &&
		(line.p[0] == '\t' || span_starts(line, SPAN("  ")))) ||
	       (chosen(opt->exempt, EXEMPT_QUOTED) && line.p[0] == '>') ||
	       (chosen(opt->exempt, EXEMPT_FENCED) && around.fenced) ||
	       (chosen(opt->exempt, EXEMPT_LOGS) && around.in_log) ||
	       rule_search(run, &opt->exempt_lines, line, NULL) ||
	       (chosen(opt->exempt, EXEMPT_LAST_WORD) && fits_but_for_last_word(line, opt->max)) ||
	       remediation_next(&rest, &remediation) ||
	       !chosen(opt->in, is_in(line, rule_footer(run)->text) ? IN_FOOTER : IN_BODY);
}

/* The long lines of one passage share its edit, which `*last` keeps from one to the next. */
static void offer_wrapping(struct rule_run *run, const struct commit *commit, struct span line,
			   size_t max, struct passage *last)
{
	struct span trailers = rule_footer(run)->trailers, wrapped;

	if (is_in(line, trailers))
		return;
	if (!last->text.p || line.p > span_end(last->text))
		*last = passage_at(commit->body, line);
	if (last->text.p && (wrapped = passage_wrap(*last, max, run->scratch)).p)
		rule_edit(run, last->text, wrapped);
	else
		last->text = NO_SPAN;
}

/* Most messages have no line that could be too long, and need no closer look. */
static bool has_more_bytes(struct span text, size_t max)
{
	struct span line;

	while (span_next_line(&text, &line))
		if (line.n > max)
			return true;
	return false;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span rest = commit->body, line;
	struct passage passage = { 0 };
	struct surroundings around = { 0 };

	if (run->is_remediation || !has_more_bytes(rest, opt->max))
		return;
	while (span_next_line(&rest, &line)) {
		size_t length;

		if (line_is_fence(line))
			around.fenced = !around.fenced;
		around.in_log = line_is_in_log(line, around.in_log);
		if (line.n <= opt->max || (length = utf8_length(line)) <= opt->max ||
		    is_exempt(run, opt, line, around))
			continue;
		rule_report(run, "too-long", utf8_skip(line, opt->max),
			    "the line has %zu characters; the limit is %zu", length, opt->max);
		rule_measure(run, length, opt->max);
		if (chosen(opt->exempt, EXEMPT_INDENTED))
			rule_share_fix(run,
				       "Wrap the text. Indent output that must stay on one line.");
		if (!around.fenced && !around.in_log && rule_is_listed(run))
			offer_wrapping(run, commit, line, opt->max, &passage);
	}
}

const struct rule rule_body_line_length = {
	.id = "body-line-length",
	.summary = "The lines of the body are wrapped.",
	.why = "Git does not wrap text, so long lines are hard to read in a terminal or a mail. "
	       "The sentence of a sign-off remediation may always be longer, since it counts only "
	       "on one line.",
	.fix = "Wrap or shorten the line.",
	.edits = "wraps prose and the items of a list. It never wraps code, output, tables, "
		 "quotations or trailers, and never breaks a link.",
	.codes = CODES("too-long"),
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "72",
			  .help = "Most characters on a line." },
			{ .key = "exempt",
			  OPTION_CHOICES(struct options, exempt, exempt_names),
			  .fallback = "[urls, trailers, indented, quoted, fenced]",
			  .help = "Lines that may be longer. `last-word` frees a line whose last "
				  "word alone passes the limit. `logs` frees a line that starts "
				  "with a kernel timestamp, a stack frame, `BUG:` or `WARNING:`, "
				  "and the rest of its paragraph." },
			{ .key = "exempt-lines",
			  OPTION_LIST(struct options, exempt_lines, TYPE_PATTERNS),
			  .help = "A line that matches one of these may be longer too." },
			{ .key = "in",
			  OPTION_CHOICES(struct options, in, place_names),
			  .fallback = "[body, footer]",
			  .help = "The parts whose lines are measured." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "max: 20",
			  .message = "Stop the leak\n\n[1]: https://example.test/pumps/leaks\n" },
			{ .with = "max: 20",
			  .message = "Stop the leak\n\nThe seal was worn right through.\n",
			  .finds = "too-long",
			  .fixed = "Stop the leak\n\nThe seal was worn\nright through.\n" },
			{ .with = "max: 20",
			  .message = "Stop the leak\n\n- Fit a new seal, as in #7\n- Test it\n",
			  .finds = "too-long",
			  .fixed = "Stop the leak\n\n- Fit a new seal, as\n  in #7\n- Test it\n" },
			{ .with = "max: 20",
			  .message = "Stop the leak\n\n$ pump --drain --force\n",
			  .finds = "too-long" },
			{ 0 },
		},
};
