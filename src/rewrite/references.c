/* Messages name other commits by id and by title. Those names follow when the commits change. */
#include "private.h"

/* Finds the next id in `*rest` of a commit that moves. */
static const struct topic_commit *next_moved(const struct topic *topic, struct span *rest,
					     struct span *hex)
{
	while (rest->n) {
		const struct topic_commit *cited;

		*hex = span_while(*rest, ascii_is_alnum);
		*rest = span_skip(*rest, hex->n ? hex->n : 1);
		if ((cited = topic_find_cited(topic, *hex)) && cited->moves)
			return cited;
	}
	return NULL;
}

const struct topic_commit *references_find_moved(const struct topic *topic,
						 const struct topic_commit *commit)
{
	struct span rest = topic_commit_message(commit), hex;

	return next_moved(topic, &rest, &hex);
}

void references_follow_ids(const struct topic *topic, struct topic_commit *commit)
{
	struct span rest = topic_commit_message(commit), hex;
	const struct topic_commit *cited;
	const char *copied = rest.p;
	struct buf out = { 0 };

	while (topic_commit_is_editable(commit) && (cited = next_moved(topic, &rest, &hex))) {
		if (oid_is_zero(&cited->new_id))
			continue;
		buf_add(&out, span_between(copied, hex.p));
		buf_add(&out, span_take(span_of(oid_hex(&cited->new_id).text), hex.n));
		copied = span_end(hex);
	}
	if (!out.n)
		return;
	buf_add(&out, span_between(copied, span_end(rest)));
	commit->message = buf_finish(&out, topic->arena);
}

/* `old` lies within the commit's message. */
static void replace(const struct topic *topic, struct topic_commit *commit, struct span old,
		    struct span new)
{
	struct span message = topic_commit_message(commit);
	struct buf out = { 0 };

	buf_add(&out, span_between(message.p, old.p));
	buf_add(&out, new);
	buf_add(&out, span_between(span_end(old), span_end(message)));
	commit->message = buf_finish(&out, topic->arena);
}

/* The subject that a commit is to have, or absent if that is the one it has. */
static struct span new_subject(const struct topic *topic, const struct topic_commit *commit)
{
	struct span subject;

	if (!commit || !commit->message.p)
		return NO_SPAN;
	subject = message_subject(topic->arena, commit->message);
	return span_equal(subject, commit->subject) ? NO_SPAN : subject;
}

static bool follow_fixup(const struct topic *topic, struct topic_commit *fixup)
{
	const struct topic_commit *target = topic_fixup_target(topic, fixup);
	struct span subject = new_subject(topic, target);
	struct span title = message_first_paragraph(topic_commit_message(fixup));
	struct span named = subject_after_fixups(title);

	if (!subject.n || named.n == title.n || !span_starts(target->subject, named))
		return false;
	replace(topic, fixup, named, subject);
	return true;
}

static bool follow_quotation(const struct topic *topic, struct topic_commit *commit,
			     const struct topic_commit *cited)
{
	struct span subject = new_subject(topic, cited), old;
	const char *found;

	if (!subject.n)
		return false;
	old = span_of(arena_format(topic->arena, "\"%.*s\"", SPAN_ARG(cited->subject)));
	if (!(found = span_find(topic_commit_message(commit), old)))
		return false;
	replace(topic, commit, (struct span){ found + 1, cited->subject.n }, subject);
	return true;
}

bool references_follow_titles(struct topic *topic)
{
	bool changed = false;

	VEC_EACH(each, topic->commits) {
		struct topic_commit *commit = *each;
		struct span rest = commit->commit.message, hex;
		const struct topic_commit *cited;

		if (!commit->moves || !topic_commit_is_editable(commit))
			continue;
		changed |= follow_fixup(topic, commit);
		while ((cited = next_moved(topic, &rest, &hex)))
			changed |= follow_quotation(topic, commit, cited);
	}
	return changed;
}
