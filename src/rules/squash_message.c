#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/rules/lines.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	size_t max_bullets, max_bytes, max_repeats;
};

/* A bullet or a sign-off. */
struct entry {
	struct span text, line;
	bool can_go; /* Without taking anything else with it. */
	struct span folded;
};

struct entries {
	struct entry *at;
	size_t n, capacity;
	const char *code, *noun;
	bool keeps_last; /* Of equal ones. Otherwise the first stays. */
};

/* Removes the repeats of each entry that has too many, if that leaves few enough of `worst`. */
static void offer_removal(struct rule_run *run, struct span message, const struct entries *entries,
			  const struct map *counts, struct span worst, size_t limit)
{
	struct map seen = { .arena = run->scratch };
	const char *start = NULL, *end = message.p;
	struct buf kept = { 0 };
	size_t left = 0;

	VEC_EACH(entry, *entries) {
		size_t total = map_find(counts, entry->folded)->count;
		size_t place = ++map_put(&seen, entry->folded)->count;
		struct span gone = lines_to_remove(message, entry->line);

		if (total <= limit || !entry->can_go ||
		    place == (entries->keeps_last ? total : 1)) {
			if (span_equal(entry->folded, worst))
				left++;
			continue;
		}
		if (!start)
			start = gone.p;
		else if (gone.p > end)
			buf_add(&kept, span_between(end, gone.p));
		end = span_end(gone);
	}
	if (start && left <= limit)
		rule_edit(run, span_between(start, end), buf_span(&kept));
	buf_release(&kept);
}

/* Reports the entry that is repeated most, if that is too often. */
static void check_repeats(struct rule_run *run, struct span message, struct entries *entries,
			  size_t limit)
{
	struct map counts = { .arena = run->scratch };
	const struct entry *worst = NULL;
	size_t most = limit;

	if (entries->n <= limit)
		return;
	VEC_EACH(entry, *entries) {
		size_t count;

		entry->folded = utf8_fold(run->scratch, entry->text);
		count = ++map_put(&counts, entry->folded)->count;
		if (count > most) {
			most = count;
			worst = entry;
		}
	}
	if (!worst)
		return;
	rule_report(run, entries->code, worst->text, "this %s appears %zu times; the limit is %zu",
		    entries->noun, most, limit);
	rule_measure(run, most, limit);
	offer_removal(run, message, entries, &counts, worst->folded, limit);
}

/* Text below a bullet is that commit's body, which would seem another's without the bullet. */
static bool stands_alone(struct span below)
{
	struct span line;

	while (span_next_line(&below, &line))
		if (span_trim(line).n)
			return squash_bullet(line).p || footer_owns_line(line) ||
			       span_starts(line, SPAN("---"));
	return true;
}

/* Adds the bullets of a body. Those under a heading, or right below text, are someone's own list.
 */
static void find_bullets(struct span rest, struct entries *bullets)
{
	bool after_text = false, after_heading = false;
	struct span line;

	while (span_next_line(&rest, &line)) {
		struct span text = squash_bullet(line);

		if (text.p) {
			VEC_PUSH(*bullets,
				 (struct entry){ .text = text,
						 .line = line,
						 .can_go = !after_text && !after_heading &&
							   stands_alone(rest) });
			continue;
		}
		text = span_trim(line);
		after_text = text.n > 0;
		if (after_text)
			after_heading = span_ends(text, SPAN(":")) || span_starts(text, SPAN("#"));
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct entries bullets = { .code = "repeated-bullet", .noun = "bullet" };
	struct entries signoffs = { .code = "repeated-signoff",
				    .noun = "sign-off",
				    .keeps_last = true };
	struct span excess = NO_SPAN;
	struct trailer signoff;
	size_t count;

	/* Most messages have no bullets, and need not be read line by line. */
	if (span_find_byte(commit->body, '*'))
		find_bullets(commit->body, &bullets);
	count = bullets.n;
	if (count > opt->max_bullets)
		excess = bullets.at[opt->max_bullets].line;
	for (struct span rest = commit->body; trailers_find(&rest, SIGNED_OFF_BY, &signoff);)
		VEC_PUSH(signoffs,
			 (struct entry){ .text = signoff.value,
					 .line = span_line_at(commit->body, signoff.key.p),
					 .can_go = true });
	check_repeats(run, commit->message, &bullets, opt->max_repeats);
	check_repeats(run, commit->message, &signoffs, opt->max_repeats);
	VEC_RELEASE(bullets);
	VEC_RELEASE(signoffs);

	/* A long list that someone wrote by hand is not this rule's business. */
	if (!rule_reported(run) && !commit->request.n && !commit_squashed_request(commit).n &&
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
	       "each says. Repeats are counted in every commit. Bullets and bytes are counted only "
	       "in a commit that has too many repeats, or whose wording shows that a forge or `git "
	       "merge --squash` made it.",
	.fix = "Write one message for the whole change. 'commitgate squash' drafts it.",
	.edits = "keeps the last of a repeated sign-off and the first of a repeated bullet. A "
		 "bullet stays if it has text below it, or is in a list that has a heading.",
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
			  .finds = "repeated-bullet",
			  .fixed = "Add a pump (#7)\n\n* updated\n" },
			{ .with = "max-bullets: 1",
			  .message = "Add a pump (#7)\n\n* Add the pump\n* Test the pump\n",
			  .finds = "too-many-bullets" },
			{ 0 },
		},
};
