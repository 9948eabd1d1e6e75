#include "commitgate/rules/letter_case.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	int style;
	bool names;
	struct items allowed;
};

/* In "ADD THE PUMP" the first word is no acronym. */
static bool starts_with_name(struct span text)
{
	struct span word;

	if (!span_next_word(&text, &word) || !case_is_name(word))
		return false;
	return !case_applies(span_trim(text)) || case_fault(text, CASE_UPPER).p ||
	       case_fault(word, CASE_UPPER).p;
}

/* The first fault that is not in an allowed word. */
static struct span find_fault(struct rule_run *run, const struct options *opt, struct span text)
{
	struct span rest = text, word;
	char *masked;

	if (!opt->allowed.n)
		return case_fault(text, (enum case_style)opt->style);
	/* Digits have no case, so a word that is overwritten with them fits any style. */
	masked = (char *)arena_copy(run->scratch, text).p;
	while (span_next_word(&rest, &word)) {
		word = span_trim_end_of(word, SPAN(".,;:"));
		VEC_EACH(allowed, opt->allowed)
			if (span_equal(allowed->text, word))
				memset(masked + (word.p - text.p), '0', word.n);
	}
	word = case_fault((struct span){ masked, text.n }, (enum case_style)opt->style);
	return word.p ? (struct span){ text.p + (word.p - masked), word.n } : NO_SPAN;
}

static void report(struct rule_run *run, enum case_style style, struct span fault)
{
	bool wants_upper = style == CASE_UPPER_FIRST || style == CASE_UPPER;
	bool first_only = style == CASE_UPPER_FIRST || style == CASE_LOWER_FIRST;

	if (style > CASE_UPPER) {
		rule_report(run, "wrong-case", fault, "the description is not in %s case",
			    case_style_names[style]);
		return;
	}
	rule_report(run, "wrong-case", fault, "the description %s %s letter",
		    first_only ? "starts with" : "has", wants_upper ? "a small" : "a capital");
	rule_fix(run, "Write %s in %s case.", first_only ? "its first letter" : "it",
		 wants_upper ? "upper" : "lower");
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	const struct title *title = rule_title(run);
	enum case_style style = (enum case_style)opt->style;
	struct span text = title->description, fault;

	(void)commit;
	/* Until the header is mended, nobody can say where the description starts. */
	if ((run->traits & TRAIT_CONVENTIONAL) && title->header.problem)
		return;
	fault = find_fault(run, opt, text);
	if (!fault.p || (opt->names && style <= CASE_LOWER_FIRST && starts_with_name(text)))
		return;
	report(run, style, fault);
	if (fault.p == text.p && starts_with_name(text))
		rule_fix(run, "Reword the description, or put the name at its start in backticks.");
	case_offer_edit(run, text, fault, style);
}

const struct rule rule_title_case = {
	.id = "title-case",
	.summary = "The title's description uses one letter case.",
	.why = "A log reads better when its titles look alike. The description is what follows any "
	       "prefix, tags, header or area. Scripts without capitals always pass, and so does "
	       "text in quotes or backticks.",
	.fix = "Change the letter case of the description.",
	.edits = "changes the first letter of an ordinary word, but never of an acronym or an "
		 "identifier.",
	.codes = CODES("wrong-case"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "style",
			  OPTION_CHOICE(struct options, style, case_style_names),
			  .help = "`upper-first` and `lower-first` judge the first letter, `upper` "
				  "and `lower` every letter, and `start` the first letter of each "
				  "word. The others are ways of joining words." },
			{ .key = "names",
			  OPTION_BOOL(struct options, names),
			  .fallback = "true",
			  .help = "With `upper-first` or `lower-first`, accept a first word that "
				  "is an acronym or an identifier, such as `HEAD`, `iOS` or "
				  "`pump_start()`." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_WORDS),
			  .help = "Words to accept exactly as they are written here, such as "
				  "`Windows` or `npm`." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "pump: Stop the leak\n" },
			{ .message = "水泵\n" },
			{ .message = "[doc] explain the pump\n",
			  .finds = "wrong-case",
			  .fixed = "[doc] Explain the pump\n" },
			{ .with = "style: lower-first", .message = "refs: HEAD is a ref too\n" },
			{ .with = "style: lower, allowed: Windows",
			  .message = "fix: add \"Drain\" on Windows\n" },
			{ .with = "style: lower-first",
			  .message = "fix: Stop the leak\n",
			  .finds = "wrong-case",
			  .fixed = "fix: stop the leak\n" },
			{ 0 },
		},
};
