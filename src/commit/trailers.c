#include "commitgate/commit/trailers.h"

#include "commitgate/base/buf.h"
#include "commitgate/commit/editor.h"

static bool is_key_byte(char c)
{
	return ascii_is_alnum(c) || c == '-';
}

static bool is_blank_byte(char c)
{
	return c == ' ' || c == '\t';
}

static bool is_indented(struct span line)
{
	return line.n && ascii_is_space(line.p[0]);
}

static bool is_comment(struct span line)
{
	return span_starts(line, SPAN("#"));
}

bool trailer_parse_line(struct span line, struct trailer *trailer)
{
	struct span key = span_while(line, is_key_byte), rest = span_skip(line, key.n);

	/* A bare URL is prose. Old versions of git read it as a trailer keyed "https". */
	if (!key.n || span_starts(rest, SPAN("://")))
		return false;
	rest = span_skip(rest, span_while(rest, is_blank_byte).n);
	if (!span_eat(&rest, SPAN(":")))
		return false;
	*trailer = (struct trailer){ .key = key,
				     .value = span_trim(rest),
				     .text = span_trim_end(line) };
	return true;
}

/* Git looks past a scissors line, and past final comments and "Conflicts:" lists. */
static struct span without_tail(struct span message)
{
	struct span rest = editor_above_scissors(message, SPAN("#")), kept = rest, line;
	bool in_paths = false;

	while (span_last_line(&rest, &line)) {
		if (span_starts(line, SPAN("\t")))
			in_paths = true;
		else if (span_equal(line, SPAN("Conflicts:")) && span_end(line) < span_end(message))
			in_paths = false;
		else if (line.n && !is_comment(line))
			break;
		if (!in_paths)
			kept = rest;
	}
	return kept;
}

struct tally {
	size_t trailers, prose;
	size_t indented; /* Lines that are prose unless a trailer turns up above them. */
	bool written_by_git;
};

static void tally_line(struct tally *tally, struct span line)
{
	bool by_git =
		span_starts(line, SPAN("Signed-off-by: ")) || span_starts(line, CHERRY_PICK_NOTE);
	struct trailer trailer;

	if (is_indented(line)) {
		tally->indented++;
		return;
	}
	if (by_git || trailer_parse_line(line, &trailer))
		tally->trailers++;
	else
		tally->prose += is_comment(line) ? tally->indented : tally->indented + 1;
	tally->indented = 0;
	tally->written_by_git |= by_git;
}

struct span trailers_block(struct span message)
{
	struct span text, rest, line;
	struct tally tally = { 0 };
	bool in_paragraph = false;

	for (rest = message; span_next_line(&rest, &line) && !span_trim(line).n;)
		message = rest;
	rest = text = without_tail(message);
	while (span_last_line(&rest, &line)) {
		if (span_trim_start(line).n) {
			tally_line(&tally, line);
			in_paragraph |= !is_comment(line);
		} else if (in_paragraph) {
			size_t prose = tally.prose + tally.indented;

			/* A line that git wrote lets a quarter of the paragraph carry the rest. */
			if (tally.trailers &&
			    prose <= (tally.written_by_git ? tally.trailers * 3 : 0))
				return span_between(span_end(line) + 1, span_end(text));
			break;
		}
	}
	return span_skip(message, message.n);
}

bool trailers_next(struct span *block, struct trailer *trailer)
{
	struct span line;

	while (span_next_line(block, &line)) {
		if (!trailer_parse_line(line, trailer))
			continue;
		while (is_indented(*block))
			span_next_line(block, &line);
		trailer->value = span_trim(span_between(trailer->value.p, span_end(line)));
		trailer->text = span_trim_end(span_between(trailer->key.p, span_end(line)));
		return true;
	}
	return false;
}

struct span trailer_unfold(struct arena *arena, const struct trailer *trailer)
{
	struct span rest = trailer->value, line;
	struct buf out = { 0 };

	if (!span_find_byte(rest, '\n'))
		return rest;
	while (span_next_line(&rest, &line))
		buf_join(&out, " ", span_trim_start(line));
	return buf_finish(&out, arena);
}

bool trailer_names(struct span value, struct identity person)
{
	struct identity named;

	identity_parse(value, &named);
	return named.email.n && span_equal_nocase(named.email, person.email);
}

bool trailers_find(struct span *text, struct span key, struct trailer *trailer)
{
	struct span rest = *text;
	const char *colon;

	/* A message has far fewer colons than lines, and few of those follow this key. */
	while ((colon = span_find_byte(rest, ':'))) {
		struct span before = span_trim_end_of(span_between(rest.p, colon), BLANKS), line;

		rest = span_between(colon + 1, span_end(rest));

		if (before.n < key.n ||
		    !span_starts_nocase(span_skip(before, before.n - key.n), key))
			continue;
		line = span_line_at(*text, colon);
		rest = *text = span_between(span_end(line), span_end(rest));
		if (trailer_parse_line(span_trim_start(line), trailer) &&
		    span_equal_nocase(trailer->key, key))
			return true;
	}
	return false;
}
