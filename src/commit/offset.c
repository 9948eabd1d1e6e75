/*
 * Rules read a message that has been decoded, and has lost its byte-order mark and carriage
 * returns. This finds the way back. None of those steps adds or removes a line.
 */
#include "commitgate/base/utf8.h"
#include "commitgate/commit/commit.h"

/* The start of the line of `text` that has `count` newlines before it. */
static struct span skip_lines(struct span text, size_t count)
{
	struct span line;

	while (count-- && span_next_line(&text, &line))
		;
	return text;
}

/* A byte that was not valid has become a replacement character, which is longer. */
static size_t unrepaired_length(struct span decoded, struct span repaired)
{
	struct span rest = decoded;

	while (repaired.n && rest.n) {
		utf8_next(&repaired);
		utf8_next(&rest);
	}
	return decoded.n - rest.n;
}

size_t commit_stored_offset(const struct commit *commit, const char *at)
{
	struct span before = span_between(commit->message.p, at), line;
	const char *newline = span_find_last_byte(before, '\n');
	size_t offset;

	if (commit->message.p == commit->stored.p)
		return before.n;
	line = skip_lines(span_without_bom(commit->decoded), span_count(before, '\n'));
	offset = (size_t)(line.p - commit->decoded.p) +
		 unrepaired_length(line, newline ? span_between(newline + 1, at) : before);
	return commit->encoding ? utf8_source_length(commit->stored, commit->encoding, offset)
				: offset;
}
