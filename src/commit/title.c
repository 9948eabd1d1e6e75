#include "commitgate/commit/title.h"

#include "commitgate/commit/trailers.h"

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

static struct span after_tags(struct span text)
{
	struct tag_reader reader = { .rest = text };

	while (open_group(&reader))
		;
	return reader.rest;
}

static struct span after_draft_marks(struct span text)
{
	while (span_eat_nocase(&text, SPAN("Draft:")) || span_eat_nocase(&text, SPAN("[Draft]")) ||
	       span_eat_nocase(&text, SPAN("(Draft)")))
		text = span_trim_start(text);
	return text;
}

static bool is_area_byte(char c)
{
	return c != ':' && c != ' ';
}

/* "Fix crash: ..." starts a sentence, where "git gui: ..." and "HTTP proxy: ..." name areas. */
static bool is_capitalised(struct span word)
{
	return word.n > 1 && ascii_lower(word.p[0]) != word.p[0] && word.p[1] >= 'a' &&
	       word.p[1] <= 'z';
}

/* Areas nest and come in lists: "net: ipv4: ..." and "diff, log: ...". */
static struct span after_areas(struct span text, bool two_words)
{
	for (struct span ahead = text;;) {
		struct span area = span_while(ahead, is_area_byte);

		ahead = span_skip(ahead, area.n);
		while (span_starts(ahead, SPAN("::"))) {
			ahead = span_skip(ahead, 2);
			ahead = span_skip(ahead, span_while(ahead, is_area_byte).n);
		}
		if (area.n && span_eat(&ahead, SPAN(": ")))
			text = ahead = span_trim_start(ahead);
		else if (!span_eat(&ahead, SPAN(" ")) ||
			 !(span_ends(area, SPAN(",")) || (two_words && !is_capitalised(area))))
			return text;
		two_words = false;
	}
}

static struct conventional parse_header(struct span text, const struct title_grammar *grammar)
{
	struct conventional header = conventional_parse(text);
	size_t length;

	if (header.problem && grammar->type_length &&
	    (length = grammar->type_length(grammar->self, text)))
		return conventional_parse_typed(text, length);
	return header;
}

struct title title_parse(struct span subject, const struct title_grammar *grammar)
{
	static const struct title_grammar plain;
	struct title title;
	struct span tagged;

	if (!grammar)
		grammar = &plain;
	title.text = tagged = grammar->drafts ? after_draft_marks(subject) : subject;
	title.draft = span_between(subject.p, title.text.p);
	if (grammar->prefix_length)
		tagged = span_skip(tagged, grammar->prefix_length(grammar->self, tagged));
	title.prefix = span_between(title.text.p, tagged.p);
	title.rest = after_tags(tagged);
	title.tags = span_between(tagged.p, title.rest.p);
	title.header = parse_header(title.rest, grammar);
	if (title.header.problem)
		title.description = after_areas(title.rest, grammar->areas);
	else if (grammar->conventional)
		title.description = title.header.description;
	else
		title.description = after_areas(title.header.description, false);
	title.area = span_trim_end(span_between(title.rest.p, title.description.p));
	if (title.area.n)
		title.area.n--;
	return title;
}
