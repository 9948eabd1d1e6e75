#include "commitgate/rules/lines.h"

#include "commitgate/base/utf8.h"
#include "commitgate/commit/footer.h"
#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"

enum {
	CODE_INDENT = 4,
	FEWEST_WORDS = 3,
	LONGEST_PASSAGE = 4096, /* Each finding in a passage has a copy of its edit. */
	LONGEST_UNIT = 200,
	FEWEST_REGISTERS = 3,
	SHORTEST_STAMP = 8,
	SHORTEST_WRAPPED_LINE = 40, /* A shorter line ends where its writer meant it to. */
};

bool line_is_fence(struct span line)
{
	line = span_trim(line);
	/* A compiler underlines with a longer run of tildes. */
	if (span_eat(&line, SPAN("~~~")))
		return !span_find_byte(line, '~') && !span_find_byte(line, '^');
	return span_starts(line, SPAN("```")) &&
	       !span_find_byte(span_skip(line, SPAN("````").n), '`');
}

bool line_is_fenced(struct span text, struct span line)
{
	struct span above;
	bool fenced = false;

	while (span_next_line(&text, &above) && above.p < line.p)
		if (line_is_fence(above))
			fenced = !fenced;
	return fenced;
}

bool line_gives_credit(struct span line)
{
	const char *colon = span_find_byte(line, ':');
	struct span key = colon ? span_trim_end(span_between(line.p, colon)) : NO_SPAN;

	return key.n > 3 && !span_find_byte(key, ' ') &&
	       span_equal_nocase(span_skip(key, key.n - 3), SPAN("-by"));
}

static bool is_time_byte(char c)
{
	return ascii_is_digit(c) || c == ' ' || c == '.';
}

/* "[  12.345678]", "[<ffffffff8100>]" or "#3 [ffff8800]". */
static bool starts_with_stamp(struct span text)
{
	struct span stamp;

	if (span_eat(&text, SPAN("#")))
		text = span_trim_start(span_skip(text, span_while(text, ascii_is_digit).n));
	if (!span_eat(&text, SPAN("[")))
		return false;
	span_eat(&text, SPAN("<"));
	stamp = span_while(text, is_time_byte);
	return (span_find_byte(stamp, '.') && stamp.n >= SHORTEST_STAMP) ||
	       span_while(text, ascii_is_hex).n >= SHORTEST_STAMP;
}

/* "RAX: 0000 RBX: 00ff RCX: 0001". */
static bool lists_registers(struct span text)
{
	struct span name, value;

	for (int i = 0; i < FEWEST_REGISTERS; i++)
		if (!span_next_word(&text, &name) || !span_ends(name, SPAN(":")) ||
		    !span_next_word(&text, &value) || span_while(value, ascii_is_hex).n != value.n)
			return false;
	return true;
}

bool line_is_in_log(struct span line, bool after_log_line)
{
	line = span_trim_start(line);
	return line.n && (after_log_line || span_starts(line, SPAN("WARNING:")) ||
			  span_starts(line, SPAN("BUG:")) || starts_with_stamp(line) ||
			  lists_registers(line));
}

struct span last_character(struct span text)
{
	return span_skip(text, utf8_take(text, text.n - 1).n);
}

struct span lines_to_remove(struct span text, struct span line)
{
	struct span before = span_between(text.p, line.p);
	struct span after = span_between(span_end(line), span_end(text));

	span_eat(&after, SPAN("\n"));
	if (span_ends(before, SPAN("\n\n")) && (!after.n || after.p[0] == '\n'))
		before.n--;
	return span_between(span_end(before), after.p);
}

static bool is_space(char c)
{
	return c == ' ';
}

/* The length of a leading "- ", "* " or "12. ", or 0. */
static size_t marker_length(struct span text)
{
	size_t n = span_while(text, ascii_is_digit).n;

	if (n >= text.n || !span_find_byte(n ? SPAN(".)") : SPAN("-*+"), text.p[n]))
		return 0;
	n++;
	return n == text.n || text.p[n] == ' ' ? n + span_while(span_skip(text, n), is_space).n : 0;
}

/* How far a line's text is from its start, past the indentation and any list marker. */
static size_t text_column(struct span line)
{
	size_t indent = span_while(line, is_space).n;

	return indent + marker_length(span_skip(line, indent));
}

static bool is_word_byte(char c)
{
	return ascii_is_alpha(c) || (c & 0x80) || c == '\'' || c == '-';
}

static bool is_plain_word(struct span word)
{
	span_eat(&word, SPAN("("));
	span_eat(&word, SPAN("\""));
	word = span_trim_end_of(word, SPAN(".,;:!?)\""));
	return word.n && word.p[0] != '-' && span_while(word, is_word_byte).n == word.n;
}

/* Moves out the next word. Text in backticks or square brackets is all one word. */
static bool next_unit(struct span *rest, struct span *unit)
{
	size_t n = 0;

	*rest = span_trim_start(*rest);
	while (n < rest->n && !ascii_is_space(rest->p[n])) {
		char c = rest->p[n++];
		struct span ahead = span_take(span_skip(*rest, n), LONGEST_UNIT);
		const char *close = NULL;

		if (c == '`' || c == '[')
			close = span_find_byte(ahead, c == '[' ? ']' : '`');
		if (close && !span_find_byte(span_between(ahead.p, close), '\n'))
			n = (size_t)(close + 1 - rest->p);
	}
	*unit = span_take(*rest, n);
	*rest = span_skip(*rest, n);
	return n > 0;
}

/* An item may open with a box to tick, or with the header of a commit that was squashed. */
static struct span without_lead(struct span item)
{
	struct conventional header = conventional_parse(item);

	if (span_eat(&item, SPAN("[ ] ")) || span_eat_nocase(&item, SPAN("[x] ")))
		return item;
	return header.problem || footer_owns_line(item) ? item : header.description;
}

/* "pump.c:12: ..." or "pump.c(12): ...", as a compiler writes. */
static bool starts_with_place(struct span text)
{
	struct span word;

	span_next_word(&text, &word);
	if (!span_eat_end(&word, SPAN(":")))
		return false;
	span_eat_end(&word, SPAN(")"));
	return span_find_byte(word, '.') && ascii_is_digit(word.p[word.n - 1]);
}

static bool looks_like_code(struct span text)
{
	struct remediation remediation;
	struct trailer trailer;

	/* "error: no such file" is output, where "Note: it is old" is prose. */
	if (trailer_parse_line(text, &trailer) && ascii_lower(text.p[0]) == text.p[0])
		return true;
	return span_find_byte(SPAN("#$%>|[<{}@/=+-*~^!"), text.p[0]) ||
	       span_starts(text, SPAN("```")) ||
	       span_find_byte(SPAN("{}\\|"), text.p[text.n - 1]) || span_ends(text, SPAN(");")) ||
	       (span_ends(text, SPAN(">")) && span_find_byte(text, '@')) ||
	       span_find_byte(text, '\t') || span_find(text, SPAN("   ")) ||
	       span_find(text, SPAN(" | ")) || span_find(text, SPAN(" && ")) ||
	       starts_with_place(text) || line_gives_credit(text) ||
	       remediation_next(&text, &remediation);
}

/* Whether at least `fewest` words, and most of the words, are ordinary ones. */
static bool is_prose(struct span text, size_t fewest)
{
	size_t words = 0, plain = 0;
	struct span unit;

	text = span_trim_end(text);
	if (!text.n || looks_like_code(text) ||
	    (footer_owns_line(text) && !span_starts(text, SPAN("BREAKING CHANGE:"))))
		return false;
	while (next_unit(&text, &unit)) {
		if (span_starts(unit, SPAN("--")) && unit.n > 2)
			words++; /* A flag is a strong sign of a command. */
		if (unit.p[0] != '`' && unit.p[0] != '[')
			words++;
		if (is_plain_word(unit))
			plain++;
	}
	return plain >= fewest && plain * 3 >= words * 2;
}

/* Whether an indented line belongs to an item of a list, and so is not code. */
static bool is_in_list(struct span text, struct span line)
{
	struct span before = span_between(text.p, line.p), earlier;
	size_t indent = span_while(line, is_space).n;

	while (span_last_line(&before, &earlier) && span_trim(earlier).n)
		if (span_while(earlier, is_space).n < indent)
			return text_column(earlier) > span_while(earlier, is_space).n &&
			       text_column(earlier) + 2 >= indent;
	return false;
}

bool line_runs_on(struct span line, struct span next)
{
	line = span_trim_end(line);
	next = span_trim(next);
	return line.n >= SHORTEST_WRAPPED_LINE &&
	       !span_find_byte(SPAN(".:!?"), line.p[line.n - 1]) && next.n &&
	       !marker_length(next) && !footer_owns_line(next) && !utf8_is_upper(utf8_next(&next));
}

/* Spaces at the end of a line ask for a break there, as in Markdown. */
static bool may_join(struct span line, struct span next, size_t indent)
{
	return line_runs_on(line, next) && !span_ends(line, SPAN(" ")) &&
	       span_while(next, is_space).n == indent && is_prose(span_skip(next, indent), 1);
}

struct passage passage_at(struct span text, struct span line)
{
	struct span rest = span_skip(span_between(span_end(line), span_end(text)), 1), next;
	size_t indent = span_while(line, is_space).n;
	struct passage passage = { .text = line, .indent = text_column(line) };
	bool is_item = passage.indent > indent;

	if (!is_prose(is_item ? without_lead(span_skip(line, passage.indent))
			      : span_skip(line, indent),
		      FEWEST_WORDS) ||
	    (indent && !(is_item && indent < CODE_INDENT) && !is_in_list(text, line)))
		return (struct passage){ 0 };
	while (span_next_line(&rest, &next) && passage.text.n + next.n < LONGEST_PASSAGE &&
	       may_join(line, next, passage.indent)) {
		passage.text = span_between(passage.text.p, span_end(next));
		line = next;
	}
	passage.text = span_trim_end(passage.text);
	return passage;
}

/* A line must not start as a comment, a list, a rule, a trailer or a note would. */
static bool may_break(struct span before, struct span unit, struct span after)
{
	struct span next;

	if (span_find_byte(SPAN("#;-*+>|=~:$"), unit.p[0]) || marker_length(unit) ||
	    span_ends(unit, SPAN(":")) || span_starts(unit, SPAN("```")) ||
	    span_starts(unit, SPAN("BREAKING")) || span_equal(unit, SPAN("(cherry")) ||
	    span_equal(unit, SPAN("I,")))
		return false;
	if (trailer_parse_line(unit, &(struct trailer){ 0 }))
		return false;
	/* A forge reads "fixes REFERENCE", and a backporter "commit ID", only within a line. */
	if (!is_plain_word(unit) &&
	    (footer_is_issue_keyword(before) || span_equal_nocase(before, SPAN("commit"))))
		return false;
	if (!next_unit(&after, &next))
		return true;
	return next.p[0] != ':' && !(footer_is_issue_keyword(unit) && !is_plain_word(next));
}

/* Moves out the next run of words that have to stay on one line. */
static bool next_chunk(struct span *rest, struct buf *chunk)
{
	struct span unit, before, ahead;

	chunk->n = 0;
	if (!next_unit(rest, &before))
		return false;
	buf_add(chunk, before);
	for (ahead = *rest; next_unit(&ahead, &unit) && !may_break(before, unit, ahead);
	     *rest = ahead) {
		buf_join(chunk, " ", unit);
		before = unit;
	}
	return true;
}

struct span passage_wrap(struct passage passage, size_t width, struct arena *arena)
{
	struct span rest = span_skip(passage.text, passage.indent), wrapped;
	struct buf out = { 0 }, chunk = { 0 };
	size_t column = passage.indent;
	bool fits = true;

	buf_add(&out, span_take(passage.text, passage.indent));
	while (fits && next_chunk(&rest, &chunk)) {
		size_t length = utf8_length(buf_span(&chunk));

		if (column > passage.indent && column + 1 + length > width) {
			buf_putc(&out, '\n');
			buf_repeat(&out, ' ', passage.indent);
			column = passage.indent;
		} else if (column > passage.indent) {
			buf_putc(&out, ' ');
			column++;
		}
		buf_add(&out, buf_span(&chunk));
		column += length;
		fits = column <= width;
	}
	buf_release(&chunk);
	wrapped = buf_finish(&out, arena);
	return fits ? wrapped : NO_SPAN;
}
