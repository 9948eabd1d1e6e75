#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	struct items allowed;
};

/* Only forms of these verbs are flagged, so an unknown word, or another language, always passes. */
static const char verbs[] =
	" accept adapt add address adjust align allow annotate apply assert assign avoid backport "
	"bump calculate call cancel catch change check clarify"
	" clean clear close collect combine comment compile complete compute configure consolidate "
	"convert copy correct create declare decrease"
	" define delete deprecate describe detect disable display document downgrade drop edit "
	"eliminate emit enable enforce enhance ensure"
	" exclude expand explain export expose extend extract finish fix force format generate get "
	"handle hide ignore implement import improve"
	" include increase initialise initialize insert install integrate introduce invoke keep "
	"limit load make mark mention merge migrate modify move"
	" normalize omit optimise optimize parse pass pin polish port prefer prepare preserve "
	"prevent print provide publish put raise rearrange rebase reduce"
	" refactor refine reformat refresh reject release remove rename reorder reorganize repair "
	"replace require reset resolve restore restrict"
	" restructure return reuse revert revise reword rework rewrite run save send set show "
	"simplify skip sort speed split start stop store streamline"
	" strip support swap switch sync take teach test tidy tighten translate treat trim try "
	"turn tweak uncomment undo unify update upgrade use"
	" validate verify warn work wrap write ";

static const struct inflection {
	const char *ending, *base;
} inflections[] = {
	{ "ies", "y" }, { "ied", "y" }, { "es", "" },	{ "s", "" },
	{ "ed", "e" },	{ "ed", "" },	{ "ing", "e" }, { "ing", "" },
};

static const struct inflection irregular[] = {
	{ "made", "make" },    { "wrote", "write" }, { "rewrote", "rewrite" }, { "took", "take" },
	{ "kept", "keep" },    { "ran", "run" },     { "got", "get" },	       { "hid", "hide" },
	{ "taught", "teach" }, { "sent", "send" },   { "sped", "speed" },      { "undid", "undo" },
};

static struct span known_verb(struct arena *scratch, struct span stem, const char *ending)
{
	struct buf key = { 0 };
	struct span spaced;

	buf_putc(&key, ' ');
	buf_add(&key, stem);
	buf_puts(&key, ending);
	buf_putc(&key, ' ');
	spaced = buf_finish(&key, scratch);
	return span_find((struct span){ verbs, sizeof(verbs) - 1 }, spaced) ? span_trim(spaced)
									    : NO_SPAN;
}

/* The imperative of an inflected verb; absent for any other word. */
static struct span imperative_of(struct arena *scratch, struct span word)
{
	for (size_t i = 0; i < COUNT_OF(irregular); i++)
		if (span_equal(word, span_of(irregular[i].ending)))
			return span_of(irregular[i].base);
	for (size_t i = 0; i < COUNT_OF(inflections); i++) {
		struct span ending = span_of(inflections[i].ending), stem, verb;

		if (word.n < ending.n + 2 || !span_ends(word, ending))
			continue;
		stem = span_take(word, word.n - ending.n);
		verb = known_verb(scratch, stem, inflections[i].base);
		if (!verb.p && !span_ends(word, SPAN("s")) &&
		    stem.p[stem.n - 1] == stem.p[stem.n - 2])
			verb = known_verb(scratch, span_take(stem, stem.n - 1), ""); /* "dropped" */
		if (verb.p)
			return verb;
	}
	return NO_SPAN;
}

/*
 * In "returned size is in bytes" the first word belongs to the subject of a later verb. In "fixed a
 * crash that is rare" it does not, which the words between them show.
 */
static bool is_statement(struct span rest)
{
	static const char *const finite[] = {
		"is",	    "are",	"was",	    "were",    "has",	  "have",     "can",
		"cannot",   "can't",	"may",	    "must",    "should",  "will",     "won't",
		"does",	    "doesn't",	"do",	    "don't",   "isn't",	  "aren't",   "needs",
		"fails",    "reflects", "contains", "means",   "exists",  "requires", "depends",
		"applies",  "becomes",	"remains",  "allows",  "works",	  "gets",     "takes",
		"makes",    "shows",	"refers",   "differs", "affects", "belongs",  "happens",
		"provides", "expects",	"ignores",  "accepts", NULL
	};
	static const char *const breaks[] = { "a",	"an",	   "the",    "that",  "which",
					      "who",	"when",	   "where",  "while", "if",
					      "unless", "whether", "so",     "as",    "because",
					      "since",	"after",   "before", "until", "to",
					      "how",	"why",	   "what",   "it",    "we",
					      "they",	"there",   "sure",   NULL };
	enum {
		LONGEST_SUBJECT = 4
	};
	struct span word;

	for (size_t i = 0; i < LONGEST_SUBJECT && span_next_word(&rest, &word); i++) {
		if (span_index(word, finite) >= 0)
			return span_trim(rest).n > 0;
		if (span_index(word, breaks) >= 0 ||
		    span_find_byte(SPAN(",;:"), word.p[word.n - 1]))
			break;
	}
	return false;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span rest = rule_title(run)->description, word, folded, verb;

	(void)commit;
	if (!span_next_word(&rest, &word) || span_while(word, ascii_is_alpha).n != word.n)
		return;
	folded = utf8_fold(run->scratch, word);
	verb = imperative_of(run->scratch, folded);
	if (!verb.p || items_find(&opt->allowed, folded) || is_statement(rest))
		return;
	rule_report(run, "not-imperative", word, "'%.*s' is not in the imperative", SPAN_ARG(word));
	rule_fix(run, "Write '%c%.*s'.", word.p[0], SPAN_ARG(span_skip(verb, 1)));
}

const struct rule rule_title_mood = {
	.id = "title-mood",
	.summary = "The title gives an order: \"Add\", not \"Added\", \"Adds\" or \"Adding\".",
	.why = "Git's own titles are in the imperative. Only forms of common English verbs are "
	       "flagged, so any other first word passes. So does a statement whose first word "
	       "describes its subject, as in \"returned size is in bytes\".",
	.fix = "Start the description with a verb in the imperative.",
	.codes = CODES("not-imperative"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_WORDS),
			  .help = "First words to accept anyway." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Address the leak\n" },
			{ .message = "pump: dropped the bypass\n", .finds = "not-imperative" },
			{ .message = "docs: returned size is in bytes\n" },
			{ 0 },
		},
};
