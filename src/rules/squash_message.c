#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rules.h"

struct options {
	size_t max_bullets, max_bytes, max_repeats;
};

/* The line that is repeated most. */
struct lines {
	struct span *at;
	size_t n, capacity;
};

/* Reports the line that is repeated most, if that is too often. */
static void check_repeats(struct rule_run *run, const struct lines *lines, const char *code,
			  const char *noun, size_t limit)
{
	struct map counts = { .arena = run->scratch };
	struct span worst = NO_SPAN;
	size_t most = limit;

	if (lines->n <= limit)
		return;
	VEC_EACH(line, *lines) {
		size_t count = ++map_put(&counts, utf8_fold(run->scratch, *line))->count;

		if (count > most) {
			most = count;
			worst = *line;
		}
	}
	if (most == limit)
		return;
	rule_report(run, code, worst, "this %s appears %zu times; the limit is %zu", noun, most,
		    limit);
	rule_measure(run, most, limit);
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct lines bullets = { 0 }, signoffs = { 0 };
	/* Most messages have no bullets, and need not be read line by line. */
	struct span rest = span_find_byte(commit->body, '*') ? commit->body : NO_SPAN, line,
		    excess = NO_SPAN;
	struct trailer signoff;
	size_t count = 0;

	while (span_next_line(&rest, &line)) {
		if (squash_bullet(line).p) {
			VEC_PUSH(bullets, squash_bullet(line));
			excess = count++ == opt->max_bullets ? line : excess;
		}
	}
	for (rest = commit->body; trailers_find(&rest, SIGNED_OFF_BY, &signoff);)
		VEC_PUSH(signoffs, signoff.value);
	check_repeats(run, &bullets, "repeated-bullet", "bullet", opt->max_repeats);
	check_repeats(run, &signoffs, "repeated-signoff", "sign-off", opt->max_repeats);
	VEC_RELEASE(bullets);
	VEC_RELEASE(signoffs);

	/* A long list that someone wrote by hand is not this rule's business. */
	if (!rule_reported(run) && !commit->pull_number.n && !commit_squashed_request(commit).n &&
	    !span_starts(commit->title, SPAN("Squashed commit of")))
		return;
	if (excess.p) {
		rule_report(run, "too-many-bullets", excess,
			    "the message lists %zu commits; the limit is %zu", count,
			    opt->max_bullets);
		rule_measure(run, count, opt->max_bullets);
	}
	if (commit->message.n > opt->max_bytes) {
		rule_report(run, "too-large", NO_SPAN,
			    "the message has %zu bytes; the limit is %zu", commit->message.n,
			    opt->max_bytes);
		rule_measure(run, commit->message.n, opt->max_bytes);
	}
}

const struct rule rule_squash_message = {
	.id = "squash-message",
	.summary = "A squash has a tidy message, not a dump of its commits.",
	.why = "By default a forge pastes every squashed message into the new one, however little "
	       "each says. Repeats are "
	       "counted in every commit. Bullets and bytes are counted in those with too many "
	       "repeats, a title that ends "
	       "in `(#N)`, or the wording of a GitLab or `git merge --squash` message.",
	.fix = "Write one message for the whole change. 'commitgate squash' drafts it.",
	.codes = CODES("too-many-bullets", "too-large", "repeated-bullet", "repeated-signoff"),
	.flags = RULE_STYLE,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "max-bullets",
			  OPTION_SIZE(struct options, max_bullets),
			  .fallback = "10",
			  .help = "Most lines that start with `* `." },
			{ .key = "max-bytes",
			  OPTION_SIZE(struct options, max_bytes),
			  .fallback = "8192",
			  .help = "Largest message." },
			{ .key = "max-repeats",
			  OPTION_SIZE(struct options, max_repeats),
			  .fallback = "2",
			  .help = "Most times that one bullet or one sign-off may appear." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Add a pump (#7)\n\n* Add the pump\n* Test the pump\n" },
			{ .message = "Add a pump (#7)\n\n* updated\n* updated\n* updated\n",
			  .finds = "repeated-bullet" },
			{ .with = "max-bullets: 1",
			  .message = "Add a pump (#7)\n\n* Add the pump\n* Test the pump\n",
			  .finds = "too-many-bullets" },
			{ 0 },
		},
};
