#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	struct items forbidden;
	bool vague;
};

static bool has_whole_word(struct span text, struct span word)
{
	bool in_word = false;

	while (text.n) {
		struct span after = text;

		if (!in_word && span_eat(&after, word) &&
		    (!after.n || !utf8_is_word(utf8_next(&after))))
			return true;
		in_word = utf8_is_word(utf8_next(&text));
	}
	return false;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span title = opt->forbidden.n ? utf8_fold(run->scratch, commit->subject) : NO_SPAN;

	VEC_EACH(word, opt->forbidden) {
		if (span_find(title, word->folded) && has_whole_word(title, word->folded)) {
			rule_report(run, "forbidden", commit->subject,
				    "the title has the forbidden word '%.*s'", BRIEF(word->text));
			rule_fix(run, "Reword the title without it.");
		}
	}
	if (opt->vague && title_is_vague(rule_title(run)))
		rule_report(run, "vague", rule_title(run)->description,
			    "the title does not say what changed");
}

const struct rule rule_title_words = {
	.id = "title-words",
	.summary = "The title says something, and avoids banned words.",
	.why = "A title such as \"updated\" or \"fix review comments\" could stand on any commit.",
	.fix = "Name the thing that changed, and what happened to it.",
	.codes = CODES("forbidden", "vague"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "forbidden",
			  OPTION_LIST(struct options, forbidden, TYPE_WORDS),
			  .help = "Whole words or phrases, in any letter case." },
			{ .key = "vague",
			  OPTION_BOOL(struct options, vague),
			  .fallback = "true",
			  .help = "Flag a description made only of filler words." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "forbidden: [hack]", .message = "Update the hackathon page\n" },
			{ .with = "forbidden: [hack]",
			  .message = "Add a HACK for the pump\n",
			  .finds = "forbidden" },
			{ .message = "updated\n", .finds = "vague" },
			{ 0 },
		},
};
