#include "commitgate/base/buf.h"
#include "commitgate/commit/commit.h"

/* Digits and letters alternate at random, so a branch on each would mispredict. */
static inline bool is_hex(const char *text, size_t length)
{
	unsigned char bad = 0;

	for (size_t i = 0; i < length; i++)
		bad |= ((unsigned char)(text[i] - '0') > 9) &
		       ((unsigned char)((text[i] | 0x20) - 'a') > 5);
	return !bad;
}

/* The compiler makes vector code of a known length. The last block may overlap the one before. */
static bool is_id(struct span text)
{
	enum {
		BLOCK = 32
	};

	if (text.n < BLOCK)
		return text.n && is_hex(text.p, text.n);
	for (; text.n > 2 * (size_t)BLOCK; text = span_skip(text, BLOCK))
		if (!is_hex(text.p, BLOCK))
			return false;
	return is_hex(text.p, BLOCK) && is_hex(span_end(text) - BLOCK, BLOCK);
}

static int64_t time_of(struct span person)
{
	const char *close = span_find_last_byte(person, '>');
	uint64_t seconds = 0;

	if (close)
		span_to_number(
			span_while(span_trim_start(span_between(close + 1, span_end(person))),
				   ascii_is_digit),
			&seconds);
	return (int64_t)seconds;
}

bool commit_header_parse(struct commit_header *header, struct span object)
{
	struct span line;

	*header = (struct commit_header){ 0 };
	if (!span_eat(&object, SPAN("tree ")) || !span_next_line(&object, &header->tree) ||
	    !is_id(header->tree))
		return false;
	header->parent_lines = object;
	for (; span_eat(&object, SPAN("parent ")); header->parent_count++)
		if (!span_next_line(&object, &line) || line.n != header->tree.n || !is_id(line))
			return false;
	/* Where a line is repeated, `git log` shows the last. */
	while (span_next_line(&object, &line) && line.n) {
		if (span_eat(&line, SPAN("author ")))
			header->author = line;
		else if (span_eat(&line, SPAN("committer ")))
			header->committer = line;
		else if (span_eat(&line, SPAN("encoding ")))
			header->encoding = line;
	}
	header->time = time_of(header->committer);
	header->message = object;
	return true;
}

struct span commit_header_parent(const struct commit_header *header, size_t index)
{
	const size_t key = SPAN("parent ").n;

	return span_take(span_skip(header->parent_lines, index * (key + header->tree.n + 1) + key),
			 header->tree.n);
}

/* A commit may have a signature for each kind of id. Its own kind shows in the id of its tree. */
static struct span signature_key(struct span object)
{
	enum {
		SHA256_DIGITS = 64
	};

	span_eat(&object, SPAN("tree "));
	return span_while(object, ascii_is_hex).n == SHA256_DIGITS ? SPAN("gpgsig-sha256 ")
								   : SPAN("gpgsig ");
}

bool commit_split_signature(struct span object, struct arena *arena, struct span *signature,
			    struct span *payload)
{
	struct buf found = { 0 }, rest = { 0 }, other_hash = { 0 }, *into = &rest;
	struct span line, key = signature_key(object);

	while (!span_starts(object, SPAN("\n")) && span_next_line(&object, &line)) {
		if (span_eat(&line, key))
			into = &found;
		else if (span_starts(line, SPAN("gpgsig")))
			into = &other_hash;
		else if (into == &rest || !span_eat(&line, SPAN(" ")))
			into = &rest;
		buf_add(into, line);
		buf_putc(into, '\n');
	}
	buf_add(&rest, object);
	buf_release(&other_hash);
	*signature = buf_finish(&found, arena);
	*payload = buf_finish(&rest, arena);
	return signature->n > 0;
}
