#include "commitgate/commit/title.h"

#include "commitgate/commit/trailers.h"

bool title_eat_fixup(struct span *title)
{
	return span_eat(title, SPAN("fixup!")) || span_eat(title, SPAN("squash!")) ||
	       span_eat(title, SPAN("amend!"));
}

static bool is_skip_text(struct span inside)
{
	static const char *const markers[] = { "skip ci",      "ci skip", "no ci",   "skip actions",
					       "actions skip", "skip-ci", "ci-skip", "skip_ci",
					       "ci_skip",      NULL };

	return span_index(inside, markers) >= 0;
}

bool skip_marker_next(struct span *text, struct span *marker)
{
	const char *open;

	while ((open = span_find_byte(*text, '['))) {
		const char *close;

		*text = span_between(open + 1, span_end(*text));
		close = span_find_byte(span_take(*text, sizeof("actions skip")), ']');
		if (close && is_skip_text(span_between(text->p, close))) {
			*marker = span_between(open, close + 1);
			*text = span_between(close + 1, span_end(*text));
			return true;
		}
	}
	return false;
}

struct span skip_trailer_find(struct span text)
{
	struct trailer trailer;

	while (trailers_find(&text, SPAN("skip-checks"), &trailer))
		if (span_equal_nocase(trailer.value, SPAN("true")))
			return trailer.text;
	return NO_SPAN;
}

struct span squash_bullet(struct span line)
{
	return span_eat(&line, SPAN("* ")) ? span_trim(line) : NO_SPAN;
}

static bool open_group(struct tag_reader *reader)
{
	const char *close;

	while (span_starts(reader->rest, SPAN("[")) &&
	       (close = span_find_byte(reader->rest, ']'))) {
		struct span inside = span_between(reader->rest.p + 1, close);

		if (span_find_byte(inside, '['))
			break;
		reader->rest = span_between(close + 1, span_end(reader->rest));
		span_eat(&reader->rest, SPAN(":"));
		reader->rest = span_trim_start(reader->rest);
		if (!is_skip_text(inside)) {
			reader->group = inside;
			return true;
		}
	}
	return false;
}

static bool is_tag_byte(char c)
{
	return c != '/' && c != ',';
}

bool tags_next(struct tag_reader *reader, struct span *tag)
{
	if (!reader->group.n && !open_group(reader))
		return false;
	*tag = span_while(reader->group, is_tag_byte);
	reader->group = span_skip(reader->group, tag->n + 1);
	*tag = span_trim(*tag);
	return true;
}

struct span title_after_tags(struct span subject)
{
	struct tag_reader reader = { .rest = subject };

	while (open_group(&reader))
		;
	return reader.rest;
}

static bool is_area_byte(char c)
{
	return c != ':' && c != ' ';
}

struct span title_description(struct span subject)
{
	struct span rest = title_after_tags(subject);
	struct conventional header = conventional_parse(rest);

	if (!header.problem)
		rest = header.description;
	/* Areas nest and come in lists: "net: ipv4: ..." and "diff, log: ...". */
	for (struct span ahead = rest;;) {
		struct span area = span_while(ahead, is_area_byte);

		ahead = span_skip(ahead, area.n);
		if (area.n && span_eat(&ahead, SPAN(": ")))
			rest = ahead = span_trim_start(ahead);
		else if (!span_ends(area, SPAN(",")) || !span_eat(&ahead, SPAN(" ")))
			return rest;
	}
}

static bool is_wip_word(struct span word)
{
	static const char *const words[] = { "wip",	    "draft", "do not merge",
					     "don't merge", "dnm",   NULL };

	return span_index(span_trim(word), words) >= 0;
}

static bool is_word_byte(char c)
{
	return ascii_is_alnum(c) || c == '_' || (c & 0x80);
}

/* "WIP" alone is the mark. "wip.c: ..." and "Draft the notes" are finished work. */
static struct span leading_wip(struct span text)
{
	struct span word = span_while(text, is_word_byte), after = span_skip(text, word.n);
	bool joined =
		after.n > 1 && span_find_byte(SPAN(".-/"), after.p[0]) && is_word_byte(after.p[1]);

	if (span_equal_nocase(word, SPAN("wip")) && !joined)
		return word;
	if (span_equal(word, SPAN("Draft")) && span_starts(after, SPAN(":")))
		return word;
	if (span_starts_nocase(text, SPAN("do not merge")) &&
	    (span_starts(text, SPAN("DO NOT")) || text.n == SPAN("do not merge").n))
		return span_take(text, SPAN("do not merge").n);
	return span_starts(text, SPAN("--wip--")) ? span_take(text, SPAN("--wip--").n) : NO_SPAN;
}

struct span title_wip_mark(struct span subject)
{
	struct tag_reader reader = { .rest = subject };
	struct span tag, mark;

	while (tags_next(&reader, &tag))
		if (is_wip_word(tag))
			return tag;
	if ((mark = leading_wip(reader.rest)).p)
		return mark;
	if (span_eat(&reader.rest, SPAN("(")) && span_next(&reader.rest, ')', &tag) &&
	    is_wip_word(tag))
		return tag;
	if (span_ends(subject, SPAN("]")) || span_ends(subject, SPAN(")"))) {
		tag = span_skip(subject, subject.n > 5 ? subject.n - 5 : 0);
		if (span_equal_nocase(tag, SPAN("[wip]")) || span_equal_nocase(tag, SPAN("(wip)")))
			return tag;
	}
	if (subject.n < 3 || ascii_lower(subject.p[subject.n - 1]) != 'p')
		return NO_SPAN;
	tag = title_description(subject);
	return span_equal_nocase(tag, SPAN("wip")) ? tag : NO_SPAN;
}

bool title_is_vague(struct span subject)
{
	static const char *const filler[] = {
		"a",	    "add",	"added",    "address", "addressed", "again",  "another",
		"bug",	    "bugs",	"change",   "changed", "changes",   "clean",  "cleanup",
		"code",	    "comment",	"comments", "commit",  "done",	    "edit",   "edits",
		"feedback", "file",	"files",    "fix",     "fixed",	    "fixes",  "fixing",
		"it",	    "minor",	"misc",	    "more",    "nit",	    "nits",   "oops",
		"pr",	    "review",	"save",	    "small",   "some",	    "stuff",  "temp",
		"things",   "tmp",	"tweak",    "tweaks",  "up",	    "update", "updated",
		"updates",  "updating", "work",	    NULL,
	};
	struct span rest = title_description(subject), word;
	size_t words = 0;

	while (span_next_word(&rest, &word)) {
		while (word.n && span_find_byte(SPAN(".,!?"), word.p[word.n - 1]))
			word.n--;
		if (++words > 4 || (word.n && span_index(word, filler) < 0))
			return false;
	}
	return words > 0;
}
