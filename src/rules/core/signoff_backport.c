/* This reads only the commit itself, so that its verdict does not depend on what a clone holds. */
#include "signoff_parts.h"

/* A backport may add to the title, as in "Fix the pump (#7) [1.2]". */
static bool mentions_request(const struct commit *commit)
{
	struct span title = commit->title, before;

	while (span_next(&title, '(', &before)) {
		struct span digits =
			span_eat(&title, SPAN("#")) ? span_while(title, ascii_is_digit) : NO_SPAN;

		if (digits.n && span_starts(span_skip(title, digits.n), SPAN(")")))
			return true;
	}
	return commit->request.n;
}

bool signoff_is_backported_squash(const struct commit *commit)
{
	struct span text = commit->body, id;

	/* Under a new title, a noreply author is the mark that a forge made the original. */
	if (cherry_pick_next(&text, &id))
		return mentions_request(commit) || identity_noreply_login(commit->author).n;
	/* Someone who commits their own work under such a title is citing an issue. */
	return mentions_request(commit) &&
	       !span_equal_nocase(commit->author.email, commit->committer.email);
}
