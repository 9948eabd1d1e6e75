#include "commitgate/commit/title.h"
#include "commitgate/rules/labels.h"
#include "commitgate/rules/rules.h"

enum {
	STYLE_UPPER_FIRST,
	STYLE_LOWER_FIRST,
	STYLE_LOWER,
	STYLE_UPPER
};
static const char *const style_names[] = { "upper-first", "lower-first", "lower", "upper", NULL };

struct options {
	int style;
};

/* Names such as iOS, x86 and pump_start() cannot be capitalised without changing them. */
static bool starts_with_identifier(struct span text)
{
	struct span word;

	span_next_word(&text, &word);
	while (word.n) {
		int32_t c = utf8_next(&word);

		if (utf8_is_upper(c) ||
		    (c < 0x80 && (ascii_is_digit((char)c) || c == '_' || c == '(' || c == '/')))
			return true;
	}
	return false;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	bool first_only = opt->style == STYLE_UPPER_FIRST || opt->style == STYLE_LOWER_FIRST;
	bool wants_upper = opt->style == STYLE_UPPER_FIRST || opt->style == STYLE_UPPER,
	     in_code = false;
	struct span text = run->traits & TRAIT_CONVENTIONAL
				   ? conventional_parse(rule_header(run, commit)).description
				   : title_description(commit->subject);

	for (struct span rest = text; rest.n;) {
		const char *at = rest.p;
		int32_t c = utf8_next(&rest);

		in_code ^= c == '`';
		if (!in_code && (wants_upper ? utf8_is_lower(c) : utf8_is_upper(c)) &&
		    !(opt->style == STYLE_UPPER_FIRST && starts_with_identifier(text))) {
			rule_report(run, "wrong-case", span_between(at, rest.p),
				    "the description %s %s letter",
				    first_only ? "starts with" : "has",
				    wants_upper ? "a small" : "a capital");
			rule_fix(run, "Write %s in %s case.",
				 first_only ? "its first letter" : "it",
				 wants_upper ? "upper" : "lower");
			return;
		}
		if (first_only)
			return;
	}
}

const struct rule rule_title_case = {
	.id = "title-case",
	.summary = "The title's description uses one letter case.",
	.why = "A log reads better when its titles look alike. The description is what follows any "
	       "tags and any `area: ` prefix. "
	       "Caseless scripts and text in backticks always pass, and `upper-first` accepts an "
	       "identifier such as `iOS`.",
	.fix = "Change the letter case of the description.",
	.codes = CODES("wrong-case"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "style",
			  OPTION_CHOICE(struct options, style, style_names),
			  .help = "The case of the first letter, or of every letter." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "pump: Stop the leak\n" },
			{ .message = "水泵\n" },
			{ .message = "[doc] explain the pump\n", .finds = "wrong-case" },
			{ .with = "style: lower-first",
			  .message = "fix: Stop the leak\n",
			  .finds = "wrong-case" },
			{ 0 },
		},
};
