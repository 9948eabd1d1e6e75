#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rules.h"

static bool is_blank(struct span text)
{
	while (text.n) {
		int32_t c = utf8_next(&text);

		if (!utf8_is_space(c) && !utf8_is_invisible(c))
			return false;
	}
	return true;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span title = commit->title;
	struct trailer signoff;

	(void)options;
	if (is_blank(commit->message))
		rule_report(run, "empty", NO_SPAN, "the message is empty");
	else if (is_blank(commit->body) && trailers_find(&title, SIGNED_OFF_BY, &signoff))
		rule_report(run, "empty", commit->title, "the message is only a sign-off");
}

const struct rule rule_empty_message = {
	.id = "empty-message",
	.summary = "The commit has a message.",
	.why = "Without one, nobody can tell from the log what changed or why. A lone sign-off is "
	       "not a message.",
	.fix = "Write a title that says what the commit changes.",
	.codes = CODES("empty"),
	.flags = RULE_PULL_REQUEST,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n" },
			{ .message = "\n", .finds = "empty" },
			{ 0 },
		},
};
