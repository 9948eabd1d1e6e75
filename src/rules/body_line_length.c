#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rules.h"

enum {
	EXEMPT_URLS,
	EXEMPT_TRAILERS,
	EXEMPT_INDENTED,
	EXEMPT_QUOTED,
	EXEMPT_FENCED,
	EXEMPT_LAST_WORD
};
static const char *const exempt_names[] = { "urls",   "trailers",  "indented", "quoted",
					    "fenced", "last-word", NULL };

struct options {
	size_t max;
	unsigned exempt;
};

static bool has_url(struct span line)
{
	const char *mark = span_find(line, SPAN("://"));

	return mark && mark > line.p && ascii_is_alpha(mark[-1]) && mark + 3 < span_end(line) &&
	       mark[3] != ' ';
}

/* Squashes scatter sign-offs through the body, outside the trailer block. */
static bool is_trailer(const struct commit *commit, struct span line, struct span *block)
{
	struct trailer trailer;

	if (!trailer_parse_line(line, &trailer))
		return false;
	if (!block->p)
		*block = trailers_block(commit->message);
	return line.p >= block->p ||
	       span_equal_nocase(span_skip(trailer.key, trailer.key.n - 3), SPAN("-by"));
}

static bool fits_but_for_last_word(struct span line, size_t max)
{
	const char *space = span_find_last_byte(line, ' ');

	return !space || utf8_length(span_between(line.p, space)) <= max;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span rest = commit->body, line, block = NO_SPAN;
	bool fenced = false;

	while (span_next_line(&rest, &line)) {
		size_t length;

		fenced ^= span_starts(line, SPAN("```"));
		if (line.n <= opt->max || (length = utf8_length(line)) <= opt->max ||
		    (chosen(opt->exempt, EXEMPT_URLS) && has_url(line)) ||
		    (chosen(opt->exempt, EXEMPT_TRAILERS) && is_trailer(commit, line, &block)) ||
		    (chosen(opt->exempt, EXEMPT_INDENTED) &&
		     (line.p[0] == '\t' || span_starts(line, SPAN("  ")))) ||
		    (chosen(opt->exempt, EXEMPT_QUOTED) && line.p[0] == '>') ||
		    (chosen(opt->exempt, EXEMPT_FENCED) && fenced) ||
		    (chosen(opt->exempt, EXEMPT_LAST_WORD) &&
		     fits_but_for_last_word(line, opt->max)))
			continue;
		rule_report(run, "too-long", utf8_skip(line, opt->max),
			    "the line has %zu characters; the limit is %zu", length, opt->max);
		rule_measure(run, length, opt->max);
	}
}

const struct rule rule_body_line_length = {
	.id = "body-line-length",
	.summary = "The lines of the body are wrapped.",
	.why = "Git does not wrap text, so long lines are hard to read in a terminal or a mail.",
	.fix = "Wrap the text. Indent output that must stay on one line.",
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
				  "word alone passes the limit." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "max: 20",
			  .message = "Stop the leak\n\n[1]: https://example.test/pumps/leaks\n" },
			{ .with = "max: 20",
			  .message = "Stop the leak\n\nThe seal was worn right through.\n",
			  .finds = "too-long" },
			{ 0 },
		},
};
