#include "commitgate/commit/trailers.h"
#include "commitgate/rules/hidden.h"
#include "commitgate/rules/rules.h"

/* Cleaning a line must not make a statement in someone's name out of what was none. */
static bool signs_for_another(const struct commit *commit, struct span line)
{
	struct span rest = line;
	struct remediation remediation;
	struct trailer signoff;

	if (!trailers_find(&rest, SIGNED_OFF_BY, &signoff))
		return remediation_next(&line, &remediation);
	return !trailer_names(signoff.value, commit->author);
}

static void report(struct rule_run *run, struct span hidden, struct span at, const char *owner)
{
	const char *code = "invisible", *nature = "which is invisible";
	int32_t c = utf8_next(&hidden);

	if (hidden_reorders(c)) {
		code = "bidi";
		nature = "which reorders the text around it";
	} else if (c < 0xa0) {
		code = "control";
		nature = "a control character";
	}
	rule_report(run, code, at, "the %s has U+%04X, %s", owner, (unsigned)c, nature);
}

/* One finding for each line is enough to send someone to it. */
static void check_line(struct rule_run *run, const struct commit *commit, struct span line)
{
	struct span hidden = hidden_find(line, true);
	struct cleaned_line cleaned;

	if (!hidden.p)
		return;
	report(run, hidden, hidden, "message");
	if (!rule_is_listed(run))
		return;
	cleaned = hidden_remove(run->scratch, line);
	if (!cleaned.wakes_mention && !signs_for_another(commit, cleaned.text) &&
	    (span_trim(cleaned.text).n || line.p != commit->title.p))
		rule_edit(run, line, cleaned.text);
}

static void check_author(struct rule_run *run, struct span text, const char *owner)
{
	struct span hidden = hidden_find(text, false);

	if (!hidden.p)
		return;
	report(run, hidden, NO_SPAN, owner);
	rule_repair(run, REPAIR_CHANGE);
	rule_fix(run,
		 "Correct user.name and user.email, then run 'git commit --amend --reset-author'.");
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span rest = commit->is_plain ? NO_SPAN : commit->message, line;

	(void)options;
	while (span_next_line(&rest, &line))
		check_line(run, commit, line);
	check_author(run, commit->author.name, "author's name");
	check_author(run, commit->author.email, "author's address");
}

const struct rule rule_hidden_unicode = {
	.id = "hidden-unicode",
	.summary = "The message and the author hold no invisible or reordering characters.",
	.why = "They make a message read one way to a person and another to a program, or drive "
	       "the reader's terminal. The joiners, selectors, word breaks and direction marks "
	       "that emoji and "
	       "some scripts need are allowed. So is a zero-width space after `@` or `#`, which "
	       "bots write to stop a mention.",
	.fix = "Delete the character, or type the line again.",
	.edits = "deletes them from the message, unless that would bring a mention, a skip marker "
		 "or another person's sign-off to life.",
	.codes = CODES("bidi", "invisible", "control"),
	.flags = RULE_SCREENS_MERGES | RULE_PULL_REQUEST,
	.check = check,
	.examples =
		(const struct rule_example[]){
			{ .message = "Thank the plumber \U0001F469\u200d\U0001F527\n" },
			{ .message = "Stop the le\u200bak\n",
			  .finds = "invisible",
			  .fixed = "Stop the leak\n" },
			{ .message = "Stop the \x1b[8mleak\n",
			  .finds = "control",
			  .fixed = "Stop the leak\n" },
			{ 0 },
		},
};
