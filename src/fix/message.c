/* The commit-msg hook's part: edits in the message's file, and a second try in the editor. */
#include "commitgate/base/file.h"
#include "commitgate/base/utf8.h"
#include "commitgate/repo/git.h"
#include "commitgate/select/invocation.h"
#include "private.h"

struct session {
	struct run *run;
	struct rounds *rounds;
	const char *path;
	struct span text; /* Of the file, as the selection's message was last made from it. */
	bool abandoned;
};

static const struct commit *message_of(const struct session *session)
{
	return session->run->selection.message;
}

/* The message that git would make of a file. NULL on error. */
static const struct commit *clean(const struct session *session, struct span text,
				  struct error *err)
{
	struct commit *commit = ARENA_NEW(&session->run->arena, struct commit);

	return pending_commit(session->run->selection.pending, text, session->path, commit, err) < 0
		       ? NULL
		       : commit;
}

/* The file with `message` in place of the one that it has; absent if that does not fit. */
static struct span patch(const struct session *session, struct span message)
{
	struct arena *arena = &session->run->arena, *scratch = &session->rounds->arena;
	const char *encoding =
		config_get(&session->run->selection.pending->config, "i18n.commitencoding");
	struct span file =
		encoding ? utf8_convert(scratch, session->text, encoding) : session->text;
	struct changed_lines lines = lines_compare(scratch, message_of(session)->stored, message);
	struct span patched = lines_patch_file(arena, file, &lines);

	return file.p == session->text.p ? patched : utf8_encode(arena, patched, encoding);
}

static int judge(struct session *session, struct span text, const struct commit *message,
		 struct error *err)
{
	session->text = text;
	session->run->selection.message = message;
	rounds_clear(session->rounds);
	return rounds_judge(session->rounds, err);
}

static bool has_same_words(struct span a, struct span b)
{
	struct span word, other;

	while (span_next_word(&a, &word))
		if (!span_next_word(&b, &other) || !span_equal(word, other))
			return false;
	return !span_trim(b).n;
}

/* Makes one round of edits: 1 if it did, 0 if there are none to make, -1 on error. */
static int edit_once(struct session *session, struct error *err)
{
	const struct verdict *verdict = session->run->outcome.verdicts.at[0];
	struct span stored = message_of(session)->stored;
	struct span edited =
		edits_apply(&session->rounds->arena, stored, verdict_findings(verdict));
	const struct commit *message;
	struct span text;

	if (span_equal(edited, stored) || !(text = patch(session, edited)).p)
		return 0;
	if (!(message = clean(session, text, err)))
		return -1;
	/* An edit could start a line with what git takes for a comment, and so lose it. */
	if (!has_same_words(message->stored, edited) || span_equal(message->stored, stored))
		return 0;
	return judge(session, text, message, err) < 0 ? -1 : 1;
}

static void describe_changes(const struct session *session, const struct commit *original)
{
	struct outcome *outcome = &session->run->outcome;
	struct rewording *rewording = ARENA_NEW(outcome->arena, struct rewording);
	struct changes *changes = ARENA_NEW(outcome->arena, struct changes);
	const struct commit *now = message_of(session);

	*rewording = (struct rewording){
		.title = span_trim(now->title),
		.message = now->stored,
		.lines = lines_compare(outcome->arena, original->stored, now->stored),
	};
	*changes = (struct changes){ .rewordings = { rewording, 1 } };
	outcome->changes = changes;
}

static int make_edits(struct session *session, struct error *err)
{
	const struct commit *original = message_of(session);
	bool passed = session->run->outcome.result == RESULT_PASS;
	struct map seen = { .arena = &session->run->arena };
	struct span text = session->text;
	int edited;

	while ((edited = edit_once(session, err)) > 0)
		if (!rounds_may_go_on(&seen, session->text))
			return judge(session, text, original, err);
	if (edited < 0 || message_of(session) == original)
		return edited;
	/* Mending a warning must not cost the message its pass. */
	if (passed && session->run->outcome.result != RESULT_PASS)
		return judge(session, text, original, err);
	describe_changes(session, original);
	return file_write(session->path, session->text, 0, err);
}

/* Git takes sign-offs alone for no message at all. */
static bool is_blank(struct span text)
{
	struct span line;

	while (span_next_line(&text, &line))
		if (span_trim(line).n && !span_starts(line, SPAN("Signed-off-by: ")))
			return false;
	return true;
}

static bool is_in_hook(void)
{
	return environment("GIT_INDEX_FILE") != NULL;
}

/* NULL if there is none. */
static const char *find_template(const struct session *session)
{
	struct arena *arena = &session->run->arena;
	const char *given = is_in_hook() ? invocation_template(arena) : NULL;
	struct error ignored;
	struct span path;

	if (given || !config_get(&session->run->selection.pending->config, "commit.template") ||
	    git_run(arena, GIT_COMMAND("config", "--path", "commit.template"), &path, &ignored) < 0)
		return given;
	return git_answer(arena, path);
}

static bool is_untouched_template(const struct session *session)
{
	struct span text, rest = message_of(session)->stored;
	const char *path = find_template(session);
	const struct commit *template;
	struct error ignored; /* Git does without an optional template, and stops for any other. */

	return path &&
	       file_read(&session->run->arena, path, COMMIT_SIZE_LIMIT, &text, &ignored) > 0 &&
	       (template = clean(session, text, &ignored)) && template->stored.n &&
	       span_eat(&rest, template->stored) && is_blank(rest);
}

/* Git's own words for a user who left the editor in order to give up; else NULL. */
static const char *find_abandonment(const struct session *session)
{
	if (!session->path || span_equal(span_of(environment("GIT_EDITOR")), SPAN(":")))
		return NULL;
	if (is_in_hook() && is_blank(message_of(session)->stored))
		return "Aborting commit due to empty commit message.";
	return is_untouched_template(session) ? "Aborting commit; you did not edit the message."
					      : NULL;
}

/*
 * A hook manager collects a hook's output on a terminal of its own making, where nobody would see a
 * question. Git itself gives a hook no standard input.
 */
static bool has_user(void)
{
	return os_is_terminal(OS_STDERR) && !environment("CI") && !environment("PRE_COMMIT") &&
	       !(is_in_hook() && os_is_terminal(OS_STDIN));
}

static bool user_wants_editor(struct arena *arena)
{
	static const char *const yes[] = { "", "y", "yes", NULL };
	struct span answer;

	return has_user() && os_ask(arena, "Edit the message again? [Y/n] ", &answer) &&
	       span_index(answer, yes) >= 0;
}

/* 1 with the new message judged, 0 if the user has given up, -1 on error. */
static int reopen_editor(struct session *session, struct error *err)
{
	struct editing editing = {
		.path = session->path,
		.comment = session->run->selection.pending->cleanup.comment,
		.heading = "The message has these findings:",
		.if_empty = "An empty message gives up the commit.",
		.message = message_of(session)->stored,
		.findings = verdict_findings(session->run->outcome.verdicts.at[0]),
		.needs_terminal = true,
	};
	struct span typed, text = session->text;
	int status = editor_open(&editing, &session->run->arena, &typed, err);
	const struct commit *message;

	if (typed.n && !(text = patch(session, typed)).p)
		text = typed;
	/* Whatever happened, the file gets a message and git's comments in place of ours. */
	if (file_write(session->path, text, 0, err) < 0 || status < 0)
		return -1;
	if (typed.p && !typed.n)
		return 0;
	if (!(message = clean(session, text, err)) || judge(session, text, message, err) < 0)
		return -1;
	return 1;
}

static int finish(struct session *session, const struct message_options *options,
		  const struct report_plan *reports, struct error *err)
{
	struct outcome *outcome = &session->run->outcome;
	bool fails = outcome->result == RESULT_FAIL;
	const char *abandonment = fails || options->fix ? find_abandonment(session) : NULL;

	session->abandoned = abandonment != NULL;
	/* The hook still fails, since with --allow-empty-message git would go on. */
	if (abandonment && fails && reports->format == FORMAT_TEXT && !reports->files.n) {
		report_say("note", abandonment, &reports->options);
		return 0;
	}
	session->rounds->options.advice.tried_edits = options->fix;
	/* Git would take an edited template for the user's own text, and commit it. */
	if ((options->fix && !abandonment && make_edits(session, err) < 0) ||
	    run_total(session->run, err) < 0)
		return -1;
	report_deliver(outcome, reports);
	return 0;
}

static int converse(struct session *session, const struct message_options *options,
		    const struct report_plan *reports, struct error *err)
{
	struct run *run = session->run;
	int again = 1;

	if (!(session->rounds = rounds_start(run, err)) || rounds_judge(session->rounds, err) < 0)
		return -1;
	while (again > 0) {
		if (finish(session, options, reports, err) < 0)
			return -1;
		if (run->outcome.result != RESULT_FAIL || session->abandoned || !session->path ||
		    !options->offer_editor || !user_wants_editor(&run->arena))
			return 0;
		again = reopen_editor(session, err);
	}
	return again;
}

void fix_message(struct run *run, const struct message_options *options,
		 const struct report_plan *reports)
{
	const struct entry *entry = &run->options->entry;
	struct session session = { .run = run, .path = entry->message_file, .text = entry->text };
	struct error err;

	if (converse(&session, options, reports, &err) == 0)
		return;
	outcome_fail(&run->outcome, &err);
	report_deliver(&run->outcome, reports);
}
