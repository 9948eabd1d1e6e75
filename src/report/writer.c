#include "writer.h"

#include "commitgate/base/file.h"

enum {
	FLUSH_SIZE = 64 * 1024
};

static void flush(struct writer *writer)
{
	if (!writer->status)
		writer->status = file_write_fd(writer->fd, writer->name, buf_span(&writer->out),
					       writer->err);
	writer->flushed += writer->out.n;
	writer->out.n = 0;
}

void writer_pause(struct writer *writer)
{
	size_t limit = writer->options->size_limit;

	arena_reset(&writer->scratch);
	if (!writer->name)
		return;
	if (limit && writer->flushed + writer->out.n > limit)
		writer->is_full = true;
	if (writer->is_full)
		writer->out.n = writer->whole;
	if (writer->out.n >= FLUSH_SIZE)
		flush(writer);
	writer->whole = writer->out.n;
}

void writer_end_limit(struct writer *writer, const char *notice)
{
	writer_pause(writer);
	if (writer->is_full)
		put(writer, notice);
}

int writer_finish(struct writer *writer)
{
	if (writer->name)
		flush(writer);
	buf_release(&writer->out);
	arena_release(&writer->scratch);
	return writer->status;
}

static bool is_address_byte(char c)
{
	return !ascii_is_space(c) && !strchr("<>\"(),;:", c);
}

/* Whether a run of address bytes is one, or stands where a mistyped or cut-off one would. */
static bool is_address(struct span text, struct span word)
{
	const char *at = span_find_byte(word, '@');
	bool bracketed = word.p > text.p && word.p[-1] == '<';

	return (at && (at > word.p || bracketed)) ||
	       (bracketed && (span_find_byte(word, '.') || span_ends(word, SPAN("…")) ||
			      span_end(word) == span_end(text)));
}

struct span redacted(struct writer *writer, struct span text)
{
	struct buf out = { 0 };

	if (!writer->options->redact || (!span_find_byte(text, '@') && !span_find_byte(text, '<')))
		return text;
	for (struct span rest = text; rest.n;) {
		struct span word = span_while(rest, is_address_byte);
		size_t length = word.n ? word.n : 1;

		buf_add(&out, word.n && is_address(text, word) ? SPAN(REDACTED)
							       : span_take(rest, length));
		rest = span_skip(rest, length);
	}
	return buf_finish(&out, &writer->scratch);
}

struct span redacted_email(const struct writer *writer, struct span email)
{
	return writer->options->redact && email.n ? SPAN(REDACTED) : email;
}

#define IN(escape) (1U << ESCAPE_##escape)
#define MARKUP (IN(XML) | IN(MARKDOWN))

/* For each byte, the formats in which it may need escaping. */
__extension__ static const unsigned char special[256] = {
	[0 ... ' ' - 1] = 0xff,
	['~' + 1 ... 0xff] = 0xff,
	['"'] = IN(JSON) | IN(XML) | IN(CSV),
	['\\'] = IN(JSON) | IN(MARKDOWN),
	['<'] = MARKUP | IN(JSON),
	['>'] = MARKUP,
	['&'] = MARKUP,
	['['] = 0xff,
	['%'] = IN(COMMAND) | IN(PROPERTY),
	[':'] = IN(PROPERTY) | IN(MARKDOWN),
	[','] = IN(PROPERTY),
	[']'] = IN(MARKDOWN),
	['*'] = IN(MARKDOWN),
	['_'] = IN(MARKDOWN),
	['`'] = IN(MARKDOWN),
	['|'] = IN(MARKDOWN),
	['~'] = IN(MARKDOWN),
	['#'] = IN(MARKDOWN),
	['@'] = IN(MARKDOWN),
	['$'] = IN(MARKDOWN),
};

static void put_code_point(struct writer *writer, int32_t code_point)
{
	unsigned c = (unsigned)code_point;
	bool is_json = writer->escape == ESCAPE_JSON;

	if (c < 0x80 && !is_json)
		put_format(writer, "\\x%02x", c);
	else if (c < 0x10000)
		put_format(writer, "\\u%04x", c);
	else if (is_json)
		put_format(writer, "\\u%04x\\u%04x", 0xd7c0 + (c >> 10), 0xdc00 + (c & 0x3ff));
	else
		put_format(writer, "\\U%08x", c);
}

static void put_special(struct writer *writer, char c)
{
	static const char *const entities[] = {
		['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['['] = "&#91;",
	};
	enum escape escape = writer->escape;
	/* A GitHub runner obeys "##[" anywhere in a line of its log. */
	bool is_command = c == '[' && span_ends(buf_span(&writer->out), SPAN("##"));
	bool harmless = c == '[' ? !is_command && escape != ESCAPE_MARKDOWN
				 : c == '<' && escape == ESCAPE_JSON && !writer->in_script;

	if (harmless)
		buf_putc(&writer->out, c);
	else if (escape == ESCAPE_XML || (escape == ESCAPE_MARKDOWN && strchr("<>&", c)))
		put(writer, entities[(unsigned char)c]);
	else if (escape == ESCAPE_MARKDOWN || c == '\\' || c == '"')
		put_format(writer, "%c%c", escape == ESCAPE_CSV ? '"' : '\\', c);
	else if (c == '[' || c == '<')
		put_code_point(writer, c);
	else
		put_format(writer, "%%%02X", (unsigned)c);
}

/* Joiners and the emoji selector are harmless after a symbol, and escaping them breaks emoji. */
static bool must_show(const struct writer *writer, int32_t c)
{
	bool after_symbol = writer->out.n && (writer->out.p[writer->out.n - 1] & 0x80);

	if (utf8_is_joiner(c))
		return !after_symbol;
	return utf8_is_unprintable(c);
}

/* How many bytes at the start of the text can be written as they are. */
static size_t count_plain(struct span text, unsigned mask)
{
	enum {
		BLOCK = 8
	};
	const unsigned char *bytes = (const unsigned char *)text.p;
	size_t n = 0;

	for (; n + BLOCK <= text.n; n += BLOCK) {
		const unsigned char *b = bytes + n;

		if (mask & (special[b[0]] | special[b[1]] | special[b[2]] | special[b[3]] |
			    special[b[4]] | special[b[5]] | special[b[6]] | special[b[7]]))
			break;
	}
	while (n < text.n && !(special[bytes[n]] & mask))
		n++;
	return n;
}

void put_span(struct writer *writer, struct span text)
{
	unsigned mask = 1U << writer->escape;

	if (writer->options->redact)
		text = redacted(writer, text);
	while (text.n) {
		size_t plain = count_plain(text, mask);
		int32_t c;

		buf_add(&writer->out, span_take(text, plain));
		text = span_skip(text, plain);
		if (!text.n)
			break;
		c = utf8_next(&text);
		/* In Markdown a colon can start an emoji or make a link, but not before a space. */
		if (c == ':' && writer->escape == ESCAPE_MARKDOWN && (!text.n || text.p[0] == ' '))
			put(writer, ":");
		else if (c >= ' ' && c <= '~')
			put_special(writer, (char)c);
		else if ((c == '\t' || c == '\n') && writer->escape != ESCAPE_JSON)
			put(writer, " ");
		else if (must_show(writer, c))
			put_code_point(writer, c);
		else
			utf8_put(&writer->out, c);
	}
}
