#include "commitgate/commit/trailers.h"

#include "commitgate/base/nearest.h"
#include "commitgate/rules/lines.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	struct items required, forbidden, allowed, values, unique;
	bool duplicates, spelling, people, co_developed_by, style, placement;
	const char *last;
};

static const char *const common_keys[] = { "Signed-off-by",
					   "Co-authored-by",
					   "Co-developed-by",
					   "Reviewed-by",
					   "Acked-by",
					   "Tested-by",
					   "Reported-by",
					   "Suggested-by",
					   "Helped-by",
					   "Change-Id",
					   NULL };

/* A sign-off is a legal statement, so an edit may bring only the author's own into force. */
static bool may_edit(const struct commit *commit, struct span key, struct span value)
{
	return !span_equal_nocase(key, SIGNED_OFF_BY) || trailer_names(value, commit->author);
}

static void offer_keys(struct nearest *nearest, const struct items *keys)
{
	VEC_EACH(key, *keys)
		if (!key->regex)
			nearest_offer(nearest, key->text);
}

/* "Asked-by" and "Unsigned-off-by" are words of their own, however near they are to a known key. */
static bool is_misspelling(struct span key, struct span known)
{
	enum {
		LETTERS_TO_A_SLIP = 9,
		LONG_KEY = 13
	};
	size_t slips = known.n / LETTERS_TO_A_SLIP;

	if (known.n >= LONG_KEY && span_starts_nocase(key, span_take(known, 1)))
		slips++;
	return nearest_distance(key, known) <= slips;
}

static void check_key(struct rule_run *run, const struct options *opt, const struct commit *commit,
		      const struct trailer *trailer, struct span folded)
{
	struct span key = trailer->key;
	struct nearest nearest = { .typed = key };
	bool unlisted = opt->allowed.n > 0;

	if (items_find(&opt->allowed, folded) || items_find(&opt->required, folded) ||
	    items_find(&opt->forbidden, folded) || rule_search(run, &opt->allowed, key, NULL) ||
	    (!unlisted && (!opt->spelling || span_index(key, common_keys) >= 0)) ||
	    rule_reported(run) > MOST_FINDINGS)
		return;
	offer_keys(&nearest, &opt->allowed);
	offer_keys(&nearest, &opt->required);
	for (size_t i = 0; !unlisted && common_keys[i]; i++)
		nearest_offer(&nearest, span_of(common_keys[i]));
	if (opt->spelling && nearest.best.n && is_misspelling(key, nearest.best)) {
		rule_report(run, "misspelt", key, "trailer '%.*s' looks misspelt", BRIEF(key));
		rule_fix(run, "Write '%.*s'.", SPAN_ARG(nearest.best));
		if (may_edit(commit, nearest.best, trailer->value))
			rule_edit(run, key, nearest.best);
	} else if (unlisted) {
		rule_report(run, "unknown", key, "trailer '%.*s' is not used here", BRIEF(key));
		if (nearest.best.n)
			rule_fix(run, "The nearest allowed trailer is '%.*s'.",
				 SPAN_ARG(nearest.best));
	}
}

static void check_value(struct rule_run *run, const struct options *opt,
			const struct trailer *trailer, struct span key, struct span value)
{
	const struct item *patterns = items_find(&opt->values, key);
	struct identity person;
	const char *problem;

	if (patterns && !rule_search(run, &patterns->values, value, NULL)) {
		rule_report(run, "value", trailer->value, "the value of '%.*s' has the wrong form",
			    BRIEF(trailer->key));
		rule_fix(run, "Make it match %s", items_format(run->scratch, &patterns->values));
	} else if (opt->people && span_ends(key, SPAN("-by")) &&
		   !span_equal(key, SPAN("assisted-by")) &&
		   (problem = identity_parse_trailer(value, &person))) {
		rule_report(run, "value", trailer->value, "'%.*s' %s", BRIEF(trailer->key),
			    problem);
		rule_fix(run, "Write the person as NAME <ADDRESS>.");
	}
}

/* A key is spelt as the policy lists it. Of the rest, one that credits has a single capital. */
static struct span proper_key(struct rule_run *run, const struct options *opt, struct span key,
			      struct span folded)
{
	const struct item *listed = items_find(&opt->allowed, folded);

	if (!listed)
		listed = items_find(&opt->required, folded);
	if (listed)
		return listed->text;
	if (!span_ends(folded, SPAN("-by")) || !ascii_is_alpha(key.p[0]))
		return key;
	return span_of(arena_format(run->scratch, "%c%.*s", folded.p[0] - 'a' + 'A',
				    SPAN_ARG(span_skip(folded, 1))));
}

static void check_style(struct rule_run *run, const struct options *opt,
			const struct trailer *trailer, struct span folded)
{
	struct span written = span_between(trailer->key.p, trailer->value.p);
	struct span key = proper_key(run, opt, trailer->key, folded), after = written;

	if (!trailer->value.n || span_find_byte(written, '\n') ||
	    (span_eat(&after, key) && span_equal(after, SPAN(": "))))
		return;
	rule_report(run, "style", written, "this trailer does not start with exactly '%.*s: '",
		    BRIEF(key));
	rule_fix(run, "Write '%.*s', a colon and one space.", BRIEF(key));
	rule_edit(run, written, span_of(arena_format(run->scratch, "%.*s: ", SPAN_ARG(key))));
}

/* `rest` is the block after the Co-developed-by line. */
static void check_pairing(struct rule_run *run, const struct commit *commit,
			  const struct trailer *trailer, struct span rest)
{
	struct identity developer;
	struct trailer next;

	identity_parse(trailer->value, &developer);
	if (trailer_names(trailer->value, commit->author)) {
		rule_report(run, "pairing", trailer->text, "Co-developed-by names the author");
		rule_fix(run, "Remove the line; the author is already credited.");
	} else if (!trailers_next(&rest, &next) || !span_equal_nocase(next.key, SIGNED_OFF_BY) ||
		   !trailer_names(next.value, developer)) {
		rule_report(run, "pairing", trailer->text,
			    "Co-developed-by is not followed by that person's sign-off");
		rule_fix(run,
			 "Ask them to sign off, and then put this on the next line: Signed-off-by: "
			 "%.*s",
			 BRIEF(trailer->value));
	}
}

static void offer_removal(struct rule_run *run, struct span body, struct span trailer)
{
	struct span lines =
		span_between(trailer.p, span_end(span_line_at(body, span_end(trailer))));

	rule_edit(run, lines_to_remove(body, lines), SPAN(""));
}

static void offer_move(struct rule_run *run, const struct commit *commit, struct span line)
{
	const struct footer *footer = rule_footer(run);
	struct span gone = lines_to_remove(commit->message, line), block = footer->trailers;
	const char *end = span_end(span_trim_end(block.n ? block : commit->body));
	const char *gap = block.n ? "\n" : "\n\n", *kept = span_end(gone);
	struct buf out = { 0 };

	if (end <= kept) {
		rule_edit(run, span_take(line, 0), SPAN("\n"));
		return;
	}
	/* Trailers that touch the prose were meant to be the block, and must not be left behind. */
	if (!block.n && footer->crowded && footer->text.p > kept) {
		buf_add(&out, span_between(kept, footer->text.p));
		buf_putc(&out, '\n');
		kept = footer->text.p;
		gap = "\n";
	}
	buf_add(&out, span_between(kept, end));
	buf_puts(&out, gap);
	buf_add(&out, span_trim_end(line));
	rule_edit(run, span_between(gone.p, end), buf_span(&out));
	buf_release(&out);
}

/* An indented or fenced line may be a quotation, and one with an indented line below is folded. */
static void report_misplaced(struct rule_run *run, const struct commit *commit,
			     const struct trailer *trailer)
{
	struct span line = span_line_at(commit->body, trailer->key.p),
		    block = rule_footer(run)->trailers;
	struct span below = span_between(span_end(line), span_end(commit->body));
	bool is_folded = span_starts(below, SPAN("\n ")) || span_starts(below, SPAN("\n\t"));

	rule_report(run, "misplaced", trailer->text,
		    "'%.*s' is outside the trailer block, where git does not see it",
		    BRIEF(trailer->key));
	rule_fix(run, "Move it into a last paragraph that holds only trailers.");
	if (rule_is_listed(run) && line.p == trailer->key.p && !is_folded &&
	    (!block.n || line.p < block.p) && footer_owns_line(line) &&
	    !line_is_fenced(commit->body, line) && may_edit(commit, trailer->key, trailer->value))
		offer_move(run, commit, line);
}

/* A squash lists each commit's trailers, and repeats those that matter in its own block. */
static void check_placement(struct rule_run *run, const struct commit *commit,
			    const struct map *keys, const struct items *required)
{
	struct span block = rule_footer(run)->trailers, rest = block, line;
	struct map placed = { .arena = run->scratch };
	struct trailer trailer;
	bool fenced = false;

	while (trailers_next(&rest, &trailer))
		map_put(&placed, utf8_fold(run->scratch, trailer.text));
	rest = block.n ? span_between(commit->body.p, block.p) : commit->body;
	while (span_next_line(&rest, &line)) {
		struct span key;

		if (line_is_fence(line))
			fenced = !fenced;
		if (fenced || !trailer_parse_line(line, &trailer) || !trailer.value.n ||
		    span_index(trailer.key, common_keys) < 0)
			continue;
		key = utf8_fold(run->scratch, trailer.key);
		if (map_first_sight(&placed, utf8_fold(run->scratch, trailer.text)) &&
		    (map_find(keys, key) || !items_find(required, key)))
			report_misplaced(run, commit, &trailer);
	}
}

/* A sign-off that is wanted and not there at all is added by a flag, and needs no editor. */
static void choose_repair(struct rule_run *run, const struct commit *commit, struct span key)
{
	struct span body = commit->body;

	if (span_equal_nocase(key, SIGNED_OFF_BY) &&
	    !trailers_find(&body, key, &(struct trailer){ 0 }))
		rule_repair(run, REPAIR_SIGN_OFF);
}

/* Git writes its note of a cherry-pick below the trailers. */
static void check_last(struct rule_run *run, const struct commit *commit, struct span key)
{
	struct span rest = span_trim_end(commit->body), line = NO_SPAN;
	struct trailer trailer;

	while (span_last_line(&rest, &line) &&
	       (!line.n || line.p[0] == '#' || span_starts(line, CHERRY_PICK_NOTE)))
		;
	if (trailer_parse_line(line, &trailer) && span_equal_nocase(trailer.key, key))
		return;
	rule_report(run, "last", rule_end_of_message(commit),
		    "the last line is not a '%.*s' trailer", BRIEF(key));
	rule_fix(run, "End the message with '%.*s: ...'.", BRIEF(key));
	choose_repair(run, commit, key);
}

static void check_presence(struct rule_run *run, const struct options *opt,
			   const struct commit *commit, const struct map *keys)
{
	struct trailer found;
	struct span body;

	VEC_EACH(key, opt->required) {
		if (map_find(keys, key->folded) || run->is_remediation)
			continue;
		body = commit->body;
		if (trailers_find(&body, key->text, &found) && found.value.n) {
			report_misplaced(run, commit, &found);
			continue;
		}
		rule_report(run, "missing", rule_end_of_message(commit),
			    "there is no '%.*s' trailer", BRIEF(key->text));
		rule_fix(run,
			 "End the message with a paragraph of trailers that holds '%.*s: ...'.",
			 BRIEF(key->text));
		choose_repair(run, commit, key->text);
	}
	VEC_EACH(key, opt->forbidden) {
		body = commit->body;
		if (trailers_find(&body, key->text, &found))
			rule_report(run, "forbidden", found.text, "trailer '%.*s' is forbidden",
				    BRIEF(found.key));
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct map keys = { .arena = run->scratch }, lines = keys;
	struct span rest = rule_footer(run)->trailers;
	struct trailer trailer;
	bool is_paired = false; /* With the Co-developed-by line above it. */

	while (trailers_next(&rest, &trailer)) {
		struct span key = utf8_fold(run->scratch, trailer.key),
			    value = trailer_unfold(run->scratch, &trailer);
		bool new_key = !value.n || map_first_sight(&keys, key);

		if (opt->duplicates &&
		    !map_first_sight(&lines, utf8_fold(run->scratch, trailer.text))) {
			rule_report(run, "duplicate", trailer.text, "this trailer is repeated");
			if (!is_paired)
				offer_removal(run, commit->body, trailer.text);
		} else if (!new_key && items_find(&opt->unique, key)) {
			rule_report(run, "duplicate", trailer.text,
				    "there may be only one '%.*s' trailer", BRIEF(trailer.key));
		}
		if (new_key)
			check_key(run, opt, commit, &trailer, key);
		if (opt->style)
			check_style(run, opt, &trailer, key);
		check_value(run, opt, &trailer, key, value);
		is_paired = span_equal(key, SPAN("co-developed-by"));
		if (opt->co_developed_by && is_paired)
			check_pairing(run, commit, &trailer, rest);
	}
	check_presence(run, opt, commit, &keys);
	if (opt->placement)
		check_placement(run, commit, &keys, &opt->required);
	if (opt->last)
		check_last(run, commit, span_of(opt->last));
}

const struct rule rule_trailers = {
	.id = "trailers",
	.summary = "The trailers are the expected ones, well spelt and well formed.",
	.why = "Tools credit people and link changes through trailers, and miss any that git does "
	       "not recognise. Git sees only those in the last paragraph, the trailer block. Keys "
	       "compare in any letter case.",
	.fix = "Remove the line.",
	.edits = "corrects a misspelt or badly written key, removes a repeat, and moves a "
		 "misplaced trailer to the end. It never respells or moves a sign-off that is not "
		 "the author's.",
	.codes = CODES("missing", "misplaced", "forbidden", "unknown", "misspelt", "value",
		       "duplicate", "pairing", "style", "last"),
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "required",
			  OPTION_LIST(struct options, required, TYPE_WORDS),
			  .help = "Keys that the trailer block must have, with a value." },
			{ .key = "forbidden",
			  OPTION_LIST(struct options, forbidden, TYPE_WORDS),
			  .help = "Keys that no line after the title may have." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_NAMES),
			  .help = "The only keys allowed, besides the required ones. If empty, any "
				  "is allowed." },
			{ .key = "values",
			  OPTION_KEYED(struct options, values, TYPE_PATTERNS),
			  .help = "For a key, patterns of which its value must match one." },
			{ .key = "unique",
			  OPTION_LIST(struct options, unique, TYPE_WORDS),
			  .help = "Keys that may appear only once." },
			{ .key = "duplicates",
			  OPTION_BOOL(struct options, duplicates),
			  .fallback = "true",
			  .help = "Flag a trailer that is repeated with the same value." },
			{ .key = "spelling",
			  OPTION_BOOL(struct options, spelling),
			  .fallback = "true",
			  .help = "Flag a near miss of a listed or common key." },
			{ .key = "people",
			  OPTION_BOOL(struct options, people),
			  .help = "A key that ends in `-by` must name a person as `Name "
				  "<address>`. `Assisted-by` may name a tool." },
			{ .key = "co-developed-by",
			  OPTION_BOOL(struct options, co_developed_by),
			  .fallback = "true",
			  .help = "Co-developed-by must be followed by that person's sign-off, and "
				  "not name the author." },
			{ .key = "style",
			  OPTION_BOOL(struct options, style),
			  .help = "One space follows the colon. A listed key has the letter case "
				  "of the list, and any other that ends in `-by` has one capital, "
				  "as in `Acked-by`." },
			{ .key = "placement",
			  OPTION_BOOL(struct options, placement),
			  .help = "Flag a common trailer, such as `Co-authored-by`, that is only "
				  "outside the trailer block." },
			{ .key = "last",
			  OPTION_TEXT(struct options, last),
			  .help = "The key that the last line must have, apart from git's note of "
				  "a cherry-pick." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "required: [Refs], values: {Refs: '^#[0-9]+$'}",
			  .message = "Stop the leak\n\nRefs: #7\n" },
			{ .with = "required: [Refs]",
			  .message = "Stop the leak\n",
			  .finds = "missing" },
			{ .with = "forbidden: [Change-Id]",
			  .message = "Stop the leak\n\nChange-Id: I1\n",
			  .finds = "forbidden" },
			{ .message = "Stop the leak\n\nSinged-off-by: " EXAMPLE_AUTHOR "\n",
			  .finds = "misspelt",
			  .fixed = "Stop the leak\n\nSigned-off-by: " EXAMPLE_AUTHOR "\n" },
			{ .message =
				  "Stop the leak\n\nCo-developed-by: Bo Test <bo@example.test>\n",
			  .finds = "pairing" },
			{ .message = "Stop the leak\n\nRefs: #7\nRefs: #7\n",
			  .finds = "duplicate",
			  .fixed = "Stop the leak\n\nRefs: #7\n" },
			{ .with = "required: [Refs]",
			  .message = "Stop the leak\n\nRefs: #7\n\nThe seal was worn.\n",
			  .finds = "misplaced",
			  .fixed = "Stop the leak\n\nThe seal was worn.\n\nRefs: #7\n" },
			{ .with = "style: true",
			  .message = "Stop the leak\n\nacked-By:Bo Test\n",
			  .finds = "style",
			  .fixed = "Stop the leak\n\nAcked-by: Bo Test\n" },
			{ .with = "last: Refs",
			  .message = "Stop the leak\n\nRefs: #7\nAcked-by: Bo Test\n",
			  .finds = "last" },
			{ .with = "placement: true",
			  .message = "Stop the leak\n\nAcked-by: Bo Test\n\nThe seal was "
				     "worn.\nRefs: #7\n",
			  .finds = "misplaced",
			  .fixed = "Stop the leak\n\nThe seal was worn.\n\nRefs: #7\nAcked-by: Bo "
				   "Test\n" },
			{ 0 },
		},
};
