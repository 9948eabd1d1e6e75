#include "commitgate/commit/citation.h"
#include "commitgate/commit/title.h"
#include "commitgate/repo/oid.h"
#include "commitgate/rules/lines.h"
#include "commitgate/rules/rules.h"

static const char *const form_names[] = { [CITED_BY_FIXES] = "fixes",
					  [CITED_BY_REVERT] = "reverts",
					  [CITED_BY_CHERRY_PICK] = "cherry-picks",
					  [CITED_BY_MENTION] = "mentions",
					  [CITED_BARE] = "bare",
					  NULL };

enum {
	UNKNOWN_FAILS,
	UNKNOWN_WARNS,
	UNKNOWN_PASSES
};
static const char *const unknown_names[] = { "fail", "warn", "pass", NULL };

enum {
	STYLE_ANY,
	STYLE_KERNEL
};
static const char *const style_names[] = { "any", "kernel", NULL };

struct options {
	unsigned forms;
	size_t min_length;
	int unknown, style;
	bool require_title;
};

/* People drop a final dot, and change or escape quotes. */
static struct span without_punctuation(struct arena *arena, struct span text)
{
	struct buf out = { 0 };

	for (text = utf8_fold(arena, text); text.n; text = span_skip(text, 1))
		if (!span_find_byte(SPAN(" .\"'`\\"), text.p[0]))
			buf_putc(&out, text.p[0]);
	return buf_finish(&out, arena);
}

/* Git's subject is the whole first paragraph, and people leave out a squash's (#N). */
static bool is_title_of(struct arena *scratch, struct span cited, const struct commit *target)
{
	const char *blank = span_find(target->message, SPAN("\n\n"));
	struct span titles[] = { target->title, target->subject,
				 title_parse(target->subject, NULL).rest,
				 blank ? span_between(target->message.p, blank) : target->message };
	bool is_cut = span_eat_end(&cited, SPAN("...")) || span_eat_end(&cited, SPAN("…"));

	cited = without_punctuation(scratch, cited);
	for (size_t i = 0; i < COUNT_OF(titles); i++) {
		struct span title = without_punctuation(scratch, titles[i]);

		if (cited.n && span_eat(&title, cited) && (is_cut || !title.n))
			return true;
	}
	return false;
}

/* Word for word, however the lines are broken. */
static bool is_exact_title(struct span cited, const struct commit *target)
{
	struct span title = target->title, ours, theirs;

	while (span_next_word(&title, &theirs))
		if (!span_next_word(&cited, &ours) || !span_equal(ours, theirs))
			return false;
	return true;
}

static bool has_kernel_style(const struct citation *cited, const struct commit *target)
{
	return cited->form != CITED_BARE && cited->is_quoted && !cited->is_dated &&
	       is_exact_title(cited->title, target);
}

static void check_found(struct rule_run *run, const struct options *opt,
			const struct citation *cited, const struct commit *target)
{
	bool by_hand = cited->form != CITED_BY_REVERT && cited->form != CITED_BY_CHERRY_PICK;
	bool has_title = cited->title.p && is_title_of(run->scratch, cited->title, target);

	if (cited->id.n < opt->min_length)
		rule_report(run, "short-id", cited->id, "the id has %zu digits; the minimum is %zu",
			    cited->id.n, opt->min_length);
	else if (!has_title && (cited->is_quoted || cited->is_dated))
		rule_report(run, "wrong-title", cited->title, "this is not the title of %.*s",
			    SPAN_ARG(cited->id));
	else if (!has_title && by_hand && opt->require_title)
		rule_report(run, "no-title", cited->id, "the commit is cited without its title");
	else if (by_hand && opt->style == STYLE_KERNEL && !has_kernel_style(cited, target))
		rule_report(run, "style", cited->id,
			    "the commit is not cited in the kernel's style");
	else
		return;
	if (by_hand)
		rule_fix(run, "Write '%s ID (\"%.*s\")', with at least %zu digits of the id.",
			 cited->form == CITED_BY_FIXES ? "Fixes:" : "commit", BRIEF(target->title),
			 opt->min_length);
	else if (cited->id.n < opt->min_length)
		rule_fix(run, "Give at least %zu digits of the id.", opt->min_length);
	else
		rule_fix(run, "Check the id. If it is right, give that commit's title: \"%.*s\".",
			 BRIEF(target->title));
}

static void check_citation(struct rule_run *run, const struct options *opt,
			   const struct citation *cited)
{
	/* A bare word of digits is a citation only if it turns out to name a commit. */
	int unknown = cited->form == CITED_BARE ? UNKNOWN_PASSES : opt->unknown;
	struct commit target;
	int found = rule_find_commit(run, cited->id, unknown == UNKNOWN_FAILS, &target);

	if (found == LOOKUP_FOUND) {
		check_found(run, opt, cited, &target);
	} else if (found == LOOKUP_AMBIGUOUS && cited->form != CITED_BARE) {
		rule_report(run, "short-id", cited->id, "%.*s could be more than one object",
			    SPAN_ARG(cited->id));
	} else if (found == LOOKUP_UNKNOWN && unknown != UNKNOWN_PASSES) {
		rule_report(run, "unknown", cited->id, "there is no commit %.*s in this repository",
			    SPAN_ARG(cited->id));
		if (unknown == UNKNOWN_WARNS)
			rule_soften(run);
	}
}

/* "Fixes: 1234567" is more likely a bug's number, and a remediation has to be worded as it is. */
static bool is_citation(const struct options *opt, struct span body, const struct citation *cited)
{
	struct span before = span_between(body.p, cited->id.p);

	if (!chosen(opt->forms, (int)cited->form) || !oid_could_abbreviate(cited->id))
		return false;
	if (cited->form == CITED_BY_FIXES)
		return cited->is_quoted || span_while(cited->id, ascii_is_digit).n < cited->id.n;
	return cited->form != CITED_BARE ||
	       (cited->id.n >= opt->min_length && !span_ends(before, SPAN("commit: ")));
}

/* Pasted output is not the writer's to reword. `*rest` moves on to the line of `at`. */
static bool is_in_log(struct span *rest, const char *at, bool in_log)
{
	struct span ahead = *rest, line;

	while (span_next_line(&ahead, &line) && line.p <= at) {
		in_log = line_is_in_log(line, in_log);
		*rest = ahead;
	}
	return in_log;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct citation_reader reader = { .text = commit->body };
	struct span reverted = commit->subject, unread = commit->body;
	struct citation cited;
	bool in_log = false;

	/* Only the first commit that a revert names can be the one in its title. */
	if (!commit->is_revert || !span_eat(&reverted, SPAN("Revert \"")))
		reverted = NO_SPAN;
	span_eat_end(&reverted, SPAN("\""));
	while (rule_reported(run) <= MOST_FINDINGS && citation_next(&reader, &cited)) {
		if (cited.form == CITED_BY_REVERT && reverted.p && !cited.is_quoted &&
		    !cited.is_dated) {
			cited.title = reverted;
			cited.is_quoted = true;
		}
		if (cited.form == CITED_BY_REVERT)
			reverted = NO_SPAN;
		if (!is_citation(options, commit->body, &cited))
			continue;
		in_log = is_in_log(&unread, cited.id.p, in_log);
		if (!in_log || cited.form < CITED_BY_MENTION)
			check_citation(run, options, &cited);
	}
}

const struct rule rule_commit_reference = {
	.id = "commit-reference",
	.summary = "A commit that the message cites exists, and has the title given.",
	.why = "Backporters follow these ids, and a rebase leaves them pointing at nothing. A "
	       "title may be given as `ID (\"title\")`, as git's `ID (title, 2024-07-25)` or as "
	       "gitk's `ID (\"title\", 2024-07-25)`, and may be wrapped. A shallow clone cannot "
	       "tell whether an id is unknown, which is exit 2 unless `unknown` is `warn` or "
	       "`pass`.",
	.fix = "Cite the commit by its id in this repository.",
	.codes = CODES("unknown", "short-id", "wrong-title", "no-title", "style"),
	.flags = RULE_STORED,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "forms",
			  OPTION_CHOICES(struct options, forms, form_names),
			  .fallback = "[fixes, reverts, cherry-picks]",
			  .help = "Which citations to check. `fixes` is a `Fixes: ID` line, and "
				  "`reverts` and `cherry-picks` are the lines that git writes. "
				  "`mentions` is `commit ID` in running "
				  "text, and `bare` is any other word of at least `min-length` "
				  "digits that names a commit." },
			{ .key = "min-length",
			  OPTION_MINIMUM(struct options, min_length),
			  .fallback = "7",
			  .help = "Fewest digits in an id." },
			{ .key = "require-title",
			  OPTION_BOOL(struct options, require_title),
			  .help = "A `Fixes:` line, a mention or a bare id must give the commit's "
				  "title." },
			{ .key = "style",
			  OPTION_CHOICE(struct options, style, style_names),
			  .help = "With `kernel`, the only forms are `commit ID (\"title\")` and "
				  "`Fixes: ID (\"title\")`." },
			{ .key = "unknown",
			  OPTION_CHOICE(struct options, unknown, unknown_names),
			  .help = "What to do about an id that this clone does not have." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message = "Stop the leak\n\nFixes: 1234567890ab (\"" EXAMPLE_COMMIT_TITLE
				     "\")\n" },
			{ .message = "Stop the leak\n\nFixes: 1234567890ab (\"Add the valve\")\n",
			  .finds = "wrong-title" },
			{ .message =
				  "Revert \"Add the valve\"\n\nThis reverts commit abcdefabcdef.\n",
			  .finds = "unknown" },
			{ .with = "forms: mentions, require-title: true",
			  .message = "Stop the leak\n\nCommit 1234567 (" EXAMPLE_COMMIT_TITLE
				     ", 2024-07-25) leaks.\n" },
			{ .with = "forms: bare, style: kernel",
			  .message = "Stop the leak\n\nIt began with 1234567890ab.\n",
			  .finds = "style" },
			{ 0 },
		},
};
