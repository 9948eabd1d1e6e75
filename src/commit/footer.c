#include "commitgate/commit/footer.h"

#include "commitgate/commit/trailers.h"

bool footer_is_issue_keyword(struct span word)
{
	static const char *const keywords[] = {
		"close",      "closes",	   "closed",  "closing",  "fix",	"fixes",
		"fixed",      "fixing",	   "resolve", "resolves", "resolved",	"resolving",
		"implements", "addresses", "ref",     "refs",	  "references", "related",
		"relates",    "see",	   "issue",   "updates",  "bug",	NULL,
	};

	return span_index(word, keywords) >= 0;
}

/* "#7", "owner/project#7", "!7", "PROJ-7" or a link. */
static bool is_reference(struct span word)
{
	struct span name;

	word = span_trim_end_of(word, SPAN(".,"));
	name = span_trim_end_of(word, DIGITS);
	if (name.n && name.n < word.n && span_find_byte(SPAN("#!-"), name.p[name.n - 1]))
		return true;
	return span_starts(word, SPAN("https://")) || span_starts(word, SPAN("http://"));
}

/* "Closes #7, #8", and the lines of that kind that forges write. */
static bool is_issue_line(struct span line)
{
	const char *space = span_find_last_byte(line, ' ');
	struct span word;

	if (!space || !is_reference(span_between(space + 1, span_end(line))))
		return false;

	if (!span_eat(&line, SPAN("See merge request ")) &&
	    !span_eat(&line, SPAN("Related work items: ")) &&
	    !span_eat(&line, SPAN("Related to ")) && !span_eat(&line, SPAN("Part of ")) &&
	    !(ascii_is_alpha(line.p[0]) && span_next_word(&line, &word) &&
	      footer_is_issue_keyword(word)))
		return false;
	while (span_next_word(&line, &word))
		if (!is_reference(word) && !span_equal(word, SPAN("and")) &&
		    !footer_is_issue_keyword(word))
			return false;
	return true;
}

/* The text of a note on this line; absent if the line starts none. */
static struct span breaking_note(struct span line)
{
	if (span_eat(&line, SPAN("BREAKING CHANGE:")) || span_eat(&line, SPAN("BREAKING-CHANGE:")))
		return span_trim(line);
	return NO_SPAN;
}

/* "Note: the pump is old" has the shape of a trailer too, but a sentence for a value. */
static bool is_clearly_trailer(struct span line)
{
	static const char *const keys[] = { "Cc", "Link", "Changelog", NULL };
	struct trailer trailer;

	if (!trailer_parse_line(line, &trailer) || !trailer.value.n)
		return false;
	return span_find_byte(trailer.key, '-') || !span_find_byte(trailer.value, ' ') ||
	       span_index(trailer.key, keys) >= 0 || footer_is_issue_keyword(trailer.key);
}

bool footer_owns_line(struct span line)
{
	line = span_trim_end(line);
	return line.n && (breaking_note(line).p || span_starts(line, CHERRY_PICK_NOTE) ||
			  is_clearly_trailer(line) || is_issue_line(line));
}

/* Where a reader of the lines after the title has got to. */
struct scan {
	const char *start; /* Of the footer, unless more prose turns up. */
	bool crowded;
	bool after_text; /* The line before is not blank. */
	bool in_note;
	bool in_long_note; /* Its text began on a later line, so it runs on over blank lines. */
};

static bool starts_entry(const struct scan *scan, struct span line, bool in_trailers)
{
	struct trailer trailer;

	if (in_trailers && trailer_parse_line(line, &trailer))
		return true;
	if (scan->start && scan->after_text)
		return footer_owns_line(line) || trailer_parse_line(line, &trailer);
	/* A wrapped sentence can leave "fixes #7" on a line of its own. */
	if (scan->after_text && line.p[0] >= 'a' && line.p[0] <= 'z')
		return false;
	return footer_owns_line(line);
}

static bool continues_entry(const struct scan *scan, struct span line)
{
	/* GitHub rules off a squash's trailers, and kernel developers add notes in brackets. */
	return scan->in_note || span_equal(line, SPAN("---------")) ||
	       (scan->after_text && (ascii_is_space(line.p[0]) || line.p[0] == '['));
}

static void scan_line(struct scan *scan, struct span line, bool in_trailers)
{
	struct span note = breaking_note(line);

	if (starts_entry(scan, line, in_trailers)) {
		if (!scan->start) {
			scan->start = line.p;
			scan->crowded = scan->after_text && !span_starts(line, CHERRY_PICK_NOTE);
		}
		scan->in_note = note.p != NULL;
		scan->in_long_note = note.p && !note.n;
	} else if (!in_trailers && !continues_entry(scan, line)) {
		scan->start = NULL;
	}
	scan->after_text = true;
}

/* Unlike span_trim(), this keeps the first line's indentation. */
static struct span without_blank_lines(struct span text)
{
	struct span trimmed = span_trim(text);

	return trimmed.n ? span_between(span_line_at(text, trimmed.p).p, span_end(trimmed))
			 : trimmed;
}

struct footer footer_parse(const struct commit *commit)
{
	struct footer footer = { .trailers = trailers_block(commit->message) };
	struct span rest = commit->body, line;
	struct scan scan = { .after_text = true };

	while (span_next_line(&rest, &line)) {
		line = span_trim_end(line);
		if (!line.n) {
			scan.after_text = false;
			scan.in_note = scan.in_long_note;
			continue;
		}
		if (!footer.breaking.p && breaking_note(line).p)
			footer.breaking = line;
		scan_line(&scan, line, footer.trailers.n && line.p >= footer.trailers.p);
	}
	footer.crowded = scan.start && scan.crowded;
	if (!scan.start)
		scan.start = span_end(commit->body);
	footer.body = without_blank_lines(span_between(commit->body.p, scan.start));
	footer.text = span_trim_end(span_between(scan.start, span_end(commit->body)));
	return footer;
}
