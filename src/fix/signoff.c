/* The one place that writes a sign-off into a message. */
#include "commitgate/base/buf.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/fix/text.h"

static bool has_line(struct span text, struct span wanted)
{
	struct span line;

	while (span_next_line(&text, &line))
		if (span_equal(span_trim_end(line), wanted))
			return true;
	return false;
}

bool signoff_is_present(const struct commit *commit, struct span line)
{
	return has_line(commit->body, line);
}

struct span signoff_add(struct arena *arena, const struct commit *commit, struct span line)
{
	struct span block = trailers_block(commit->message);
	struct span before = span_trim_end(block.n ? block : commit->message);
	struct span stored = commit->stored, after, last;
	struct buf out = { 0 };

	if (!span_trim(commit->title).n || has_line(block, line))
		return stored;
	after = span_skip(stored, commit_stored_offset(commit, span_end(before)));
	span_next_line(&after, &last);
	buf_add(&out, span_take(stored, stored.n - after.n));
	if (!span_ends(buf_span(&out), SPAN("\n")))
		buf_putc(&out, '\n');
	if (!block.n)
		buf_putc(&out, '\n');
	buf_add(&out, line);
	buf_putc(&out, '\n');
	if (span_trim(after).n)
		buf_add(&out, after);
	return buf_finish(&out, arena);
}
