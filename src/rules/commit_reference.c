#include "commitgate/commit/trailers.h"
#include "commitgate/repo/oid.h"
#include "commitgate/rules/rules.h"

enum {
	FIXES,
	REVERTS,
	CHERRY_PICKS,
	MENTIONS
};
static const char *const form_names[] = { "fixes", "reverts", "cherry-picks", "mentions", NULL };

/* A shorter run of digits is more likely an issue number or a word. */
enum {
	SHORTEST_ID = 7
};

struct options {
	unsigned forms;
	size_t min_length;
	bool require_title;
};

struct citation {
	int form;
	struct span id;
	struct span title; /* Absent if none is given. */
};

/* The title in `("title")` at the start of `text`. */
static struct span quoted_title(struct span text)
{
	const char *end;

	text = span_take(span_trim_start(text), CITED_BYTES);
	if (!span_eat(&text, SPAN("(\"")) || !(end = span_find(text, SPAN("\")"))))
		return NO_SPAN;
	/* The title of a revert has quotes of its own; the citation ends with its line. */
	for (const char *later = end; later && !span_find_byte(span_between(end, later), '\n') &&
				      !span_find(span_between(end, later), SPAN("(\""));
	     later = span_find(span_between(later + 1, span_end(text)), SPAN("\")")))
		end = later;
	return span_between(text.p, end);
}

/* Git's subject is the whole first paragraph, and people leave out a squash's (#N). */
static bool is_title_of(struct arena *scratch, struct span cited, const struct commit *target)
{
	const char *blank = span_find(target->message, SPAN("\n\n"));
	struct span titles[] = { target->title, target->subject,
				 blank ? span_between(target->message.p, blank) : target->message };

	cited = utf8_fold(scratch, cited);
	for (size_t i = 0; i < COUNT_OF(titles); i++)
		if (span_equal(cited, utf8_fold(scratch, titles[i])))
			return true;
	return false;
}

static void check_citation(struct rule_run *run, const struct options *opt,
			   const struct citation *cited)
{
	bool in_full = cited->form == FIXES || cited->form == MENTIONS;
	struct commit target;
	int found;

	if (!chosen(opt->forms, cited->form) || rule_reported(run) > MOST_FINDINGS)
		return;
	found = rule_find_commit(run, cited->id, &target);
	if (found == LOOKUP_UNKNOWN)
		rule_report(run, "unknown", cited->id, "there is no commit %.*s in this repository",
			    SPAN_ARG(cited->id));
	else if (found == LOOKUP_AMBIGUOUS)
		rule_report(run, "short-id", cited->id, "%.*s could be more than one object",
			    SPAN_ARG(cited->id));
	if (found != LOOKUP_FOUND)
		return;
	if (cited->id.n < opt->min_length)
		rule_report(run, "short-id", cited->id, "the id has %zu digits; the minimum is %zu",
			    cited->id.n, opt->min_length);
	else if (cited->title.p && !is_title_of(run->scratch, cited->title, &target))
		rule_report(run, "wrong-title", cited->title, "this is not the title of %.*s",
			    SPAN_ARG(cited->id));
	else if (!cited->title.p && in_full && opt->require_title)
		rule_report(run, "no-title", cited->id, "the commit is cited without its title");
	else
		return;
	rule_fix(run, "Cite it by at least %zu digits%s \"%.*s\".", opt->min_length,
		 in_full ? ", then in parentheses" : ". Its title is", BRIEF(target.title));
}

static struct span id_at(struct span text)
{
	struct span id = span_while(text, ascii_is_hex);
	bool whole = id.n == text.n ||
		     !(ascii_is_alnum(text.p[id.n]) || text.p[id.n] == '-' || text.p[id.n] == '/');

	return whole && id.n >= SHORTEST_ID && oid_could_abbreviate(id) ? id : NO_SPAN;
}

static void check_after_word_commit(struct rule_run *run, const struct options *opt,
				    const struct commit *commit)
{
	struct span rest = commit->body, reverted = commit->subject;
	const char *word;

	/* Only the first commit that a revert names can be the one in its title. */
	reverted = commit->is_revert && span_eat(&reverted, SPAN("Revert \""))
			   ? span_take(reverted, reverted.n - 1)
			   : NO_SPAN;
	while ((word = span_find(rest, SPAN("ommit ")))) {
		struct span before = span_between(commit->body.p, word);
		struct citation cited = { .form = MENTIONS };

		rest = span_between(word + SPAN("ommit ").n, span_end(rest));
		if (!(cited.id = id_at(rest)).p)
			continue;
		cited.title = quoted_title(span_skip(rest, cited.id.n));
		if (span_ends(before, SPAN("This reverts c"))) {
			cited.form = REVERTS;
			cited.title = cited.title.p ? cited.title : reverted;
			reverted = NO_SPAN;
		} else if (span_ends(before, SPAN("(cherry picked from c"))) {
			cited.form = CHERRY_PICKS;
		}
		check_citation(run, opt, &cited);
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct span rest = commit->body;
	struct trailer fixes;

	while (trailers_find(&rest, SPAN("Fixes"), &fixes)) {
		struct citation cited = { .form = FIXES, .id = id_at(fixes.value) };

		if (!cited.id.p)
			continue;
		cited.title =
			quoted_title(span_between(span_end(cited.id), span_end(commit->body)));
		if (cited.title.p || span_while(cited.id, ascii_is_digit).n < cited.id.n)
			check_citation(run, options, &cited);
	}
	check_after_word_commit(run, options, commit);
}

const struct rule rule_commit_reference = {
	.id = "commit-reference",
	.summary = "A commit that the message cites exists, and has the title given.",
	.why = "Backporters follow these ids, and a rebase leaves them pointing at nothing. In a "
	       "shallow clone an unknown id cannot be judged, which is exit 2.",
	.fix = "Cite the commit by its id in this repository.",
	.codes = CODES("unknown", "short-id", "wrong-title", "no-title"),
	.flags = RULE_STORED,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "forms",
			  OPTION_CHOICES(struct options, forms, form_names),
			  .fallback = "[fixes, reverts, cherry-picks]",
			  .help = "Which citations to check. `mentions` is `commit ID` in running "
				  "text." },
			{ .key = "min-length",
			  OPTION_SIZE(struct options, min_length),
			  .fallback = "7",
			  .help = "Fewest digits in an id." },
			{ .key = "require-title",
			  OPTION_BOOL(struct options, require_title),
			  .help = "A `Fixes:` or a mention must give the title, as `ID "
				  "(\"title\")`." },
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
			{ 0 },
		},
};
