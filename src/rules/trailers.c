#include "commitgate/commit/trailers.h"

#include "commitgate/base/nearest.h"
#include "commitgate/rules/rules.h"

struct options {
	struct items required, forbidden, allowed, values, unique;
	bool duplicates, spelling, people, co_developed_by;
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

static void offer_keys(struct nearest *nearest, const struct items *keys)
{
	VEC_EACH(key, *keys)
		nearest_offer(nearest, key->text);
}

static void check_key(struct rule_run *run, const struct options *opt, struct span key,
		      struct span folded)
{
	struct nearest nearest = { .typed = key };
	bool unlisted = opt->allowed.n > 0;

	if (items_find(&opt->allowed, folded) || items_find(&opt->required, folded) ||
	    items_find(&opt->forbidden, folded) ||
	    (!unlisted && (!opt->spelling || span_index(key, common_keys) >= 0)) ||
	    rule_reported(run) > MOST_FINDINGS)
		return;
	offer_keys(&nearest, &opt->allowed);
	offer_keys(&nearest, &opt->required);
	for (size_t i = 0; !unlisted && common_keys[i]; i++)
		nearest_offer(&nearest, span_of(common_keys[i]));
	/* "Asked-by" is a word of its own, though one letter from "Acked-by". */
	if (opt->spelling && nearest.distance <= nearest.best.n / 9 + (nearest.best.n > 12) &&
	    nearest_distance(key, nearest.best) == nearest.distance) {
		rule_report(run, "misspelt", key, "trailer '%.*s' looks misspelt", BRIEF(key));
		rule_fix(run, "Write '%.*s'.", SPAN_ARG(nearest.best));
	} else if (unlisted) {
		rule_report(run, "unknown", key, "trailer '%.*s' is not used here", BRIEF(key));
		rule_fix(run, "The nearest allowed trailer is '%.*s'.", SPAN_ARG(nearest.best));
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
		   (problem = identity_parse_trailer(value, &person))) {
		rule_report(run, "value", trailer->value, "'%.*s' %s", BRIEF(trailer->key),
			    problem);
		rule_fix(run, "Write the person as NAME <ADDRESS>.");
	}
}

/* `rest` is the block after the Co-developed-by line. */
static void check_pairing(struct rule_run *run, const struct commit *commit,
			  const struct trailer *trailer, struct span rest)
{
	struct identity developer, signer = { 0 };
	struct trailer next;

	identity_parse(trailer->value, &developer);
	if (trailers_next(&rest, &next) && span_equal_nocase(next.key, SIGNED_OFF_BY))
		identity_parse(next.value, &signer);
	if (developer.email.n && span_equal_nocase(developer.email, commit->author.email)) {
		rule_report(run, "pairing", trailer->text, "Co-developed-by names the author");
		rule_fix(run, "Remove the line; the author is already credited.");
	} else if (!signer.email.n || !span_equal_nocase(developer.email, signer.email)) {
		rule_report(run, "pairing", trailer->text,
			    "Co-developed-by is not followed by that person's sign-off");
		rule_fix(run, "Put this on the next line: Signed-off-by: %.*s",
			 BRIEF(trailer->value));
	}
}

static void check_presence(struct rule_run *run, const struct options *opt,
			   const struct commit *commit, const struct map *keys)
{
	struct trailer found;
	struct span body;

	VEC_EACH(key, opt->required) {
		if (map_find(keys, key->folded))
			continue;
		body = commit->body;
		if (trailers_find(&body, key->text, &found) && found.value.n)
			rule_report(
				run, "misplaced", found.text,
				"'%.*s' is outside the trailer block, where git does not see it",
				BRIEF(found.key));
		else
			rule_report(run, "missing", rule_end_of_message(commit),
				    "there is no '%.*s' trailer", BRIEF(key->text));
		rule_fix(run,
			 "End the message with a paragraph of trailers that holds '%.*s: ...'.",
			 BRIEF(key->text));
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
	struct span rest = trailers_block(commit->message);
	struct trailer trailer;

	while (trailers_next(&rest, &trailer)) {
		struct span key = utf8_fold(run->scratch, trailer.key),
			    value = trailer_unfold(run->scratch, &trailer);
		bool new_key = !value.n || map_first_sight(&keys, key);

		if (opt->duplicates &&
		    map_put(&lines, utf8_fold(run->scratch, trailer.text))->count++ == 1)
			rule_report(run, "duplicate", trailer.text, "this trailer is repeated");
		else if (!new_key && items_find(&opt->unique, key))
			rule_report(run, "duplicate", trailer.text,
				    "there may be only one '%.*s' trailer", BRIEF(trailer.key));
		if (new_key)
			check_key(run, opt, trailer.key, key);
		check_value(run, opt, &trailer, key, value);
		if (opt->co_developed_by && span_equal(key, SPAN("co-developed-by")))
			check_pairing(run, commit, &trailer, rest);
	}
	check_presence(run, opt, commit, &keys);
}

const struct rule rule_trailers = {
	.id = "trailers",
	.summary = "The trailers are the expected ones, well spelt and well formed.",
	.why = "Tools credit people and link changes through trailers, and miss any that git does "
	       "not recognise. Keys compare in any letter case.",
	.fix = "Remove the line.",
	.codes = CODES("missing", "misplaced", "forbidden", "unknown", "misspelt", "value",
		       "duplicate", "pairing"),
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
			  .help = "Keys that no line of the body may have." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_WORDS),
			  .help = "The only keys allowed, besides the required ones. If empty, any "
				  "is." },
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
				  "<address>`." },
			{ .key = "co-developed-by",
			  OPTION_BOOL(struct options, co_developed_by),
			  .fallback = "true",
			  .help = "Co-developed-by must be followed by that person's sign-off, and "
				  "not name the author." },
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
			  .finds = "misspelt" },
			{ .message =
				  "Stop the leak\n\nCo-developed-by: Bo Test <bo@example.test>\n",
			  .finds = "pairing" },
			{ 0 },
		},
};
