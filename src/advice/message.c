/* How to get a refused message back. */
#include "commitgate/base/file.h"
#include "private.h"

/* Git runs a hook at the top of the work tree, and says in GIT_PREFIX if the user is below it. */
static const char *as_the_user_sees(const struct adviser *adviser, const char *file)
{
	const char *real = environment("GIT_PREFIX") ? path_real(adviser->arena, file) : NULL;

	return shell_quote(adviser->arena, span_of(real ? real : file));
}

static bool starts_a_line(struct span text, char c)
{
	return span_starts(text, (struct span){ &c, 1 }) ||
	       span_find(text, (struct span){ (const char[]){ '\n', c }, 2 });
}

/* A line such as "#12 is fixed" survives `git commit -m`, but the editor would lose it. */
static const char *keep_hash_lines(const struct adviser *adviser, struct span message)
{
	bool from_editor = !span_equal(span_of(environment("GIT_EDITOR")), SPAN(":"));

	if (from_editor || !starts_a_line(message, '#'))
		return "";
	for (const char *other = "@=+:"; *other; other++)
		if (!starts_a_line(message, *other))
			return arena_format(adviser->arena, " -c core.commentChar=%c", *other);
	return "";
}

void advise_message(const struct adviser *adviser)
{
	const struct outcome *outcome = adviser->outcome;
	const struct commit *message = outcome->selection->message;
	const char *file = outcome->selection->message_file, *command;
	bool edits = false, signoff = false;

	if (outcome->result != RESULT_FAIL || !file || !span_trim(message->message).n)
		return;
	for (const struct finding *finding = verdict_findings(outcome->verdicts.at[0]); finding;
	     finding = finding->next) {
		if (!outcome_fails_on(outcome, finding))
			continue;
		edits |= finding->edit && !adviser->options->tried_edits;
		signoff |= !finding->edit && finding->repair == REPAIR_SIGN_OFF &&
			   !wants_other_key(finding);
	}
	file = as_the_user_sees(adviser, file);
	command = arena_format(adviser->arena, "git%s commit --edit --file %s%s",
			       keep_hash_lines(adviser, message->message), file,
			       signoff ? " --signoff" : "");
	if (edits)
		command = arena_format(adviser->arena, "commitgate message --fix%s %s; %s",
				       words_flags(adviser, ADVISED_MESSAGE), file, command);
	advise(adviser,
	       arena_format(adviser->arena,
			    "Your message is still there. To %s it and try again, with any flags "
			    "that you used:",
			    edits ? "mend" : "edit"),
	       command);
}
