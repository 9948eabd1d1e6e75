#include "commitgate/commit/commit.h"

#include "commitgate/base/utf8.h"
#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"

const char *const commit_kind_names[] = { "normal", "merge", "squash", "revert", "fixup", NULL };

/* Drops carriage returns at line ends. One in mid-line stays, and does not start a new line. */
static struct span without_crlf(struct arena *arena, struct span text)
{
	struct buf out = { 0 };
	struct span line;

	if (!span_find_byte(text, '\r'))
		return text;
	buf_reserve(&out, text.n);
	while (span_next_line(&text, &line)) {
		buf_add(&out, span_trim_end_of(line, SPAN("\r")));
		buf_putc(&out, '\n');
	}
	return buf_finish(&out, arena);
}

static bool is_revert(struct span subject)
{
	return (span_eat(&subject, SPAN("Revert \"")) || span_eat(&subject, SPAN("Reapply \""))) &&
	       span_ends(subject, SPAN("\""));
}

/* Moves the first line that is not blank out of `*text`. */
static struct span next_text_line(struct span *text)
{
	struct span line = span_take(*text, 0);

	while (span_next_line(text, &line) && !span_trim(line).n)
		;
	return line;
}

/* A backport keeps the number of the first request, and gains another after it. */
static void cut_forge_suffixes(struct commit *commit)
{
	struct span number;

	while ((number = title_eat_forge_suffix(&commit->subject)).p) {
		if (!commit->request.p && number.p[-1] == '#' && number.p[-2] == '(')
			commit->pull_number = number;
		if (!commit->request.p)
			commit->request = number;
	}
}

static void cut_prefixes(struct commit *commit)
{
	for (;;) {
		struct span number = title_eat_forge_prefix(&commit->subject);

		if (number.p && !commit->request.p)
			commit->request = number;
		if (number.p)
			continue;
		if (!title_eat_fixup(&commit->subject))
			return;
		commit->subject = span_trim_start(commit->subject);
		commit->is_fixup = true;
	}
}

/* Bitbucket Cloud writes "Merged in BRANCH (pull request #7)", and the request's title below. */
static void find_title_below(struct commit *commit)
{
	struct span branch = commit->subject, rest = commit->body, line;

	if (!commit->request.p || commit->pull_number.p || !span_eat(&branch, SPAN("Merged in ")) ||
	    span_find_byte(branch, ' '))
		return;
	line = span_trim(next_text_line(&rest));
	if (!line.n || squash_bullet(line).p || span_starts(line, SPAN("Approved-by: ")) ||
	    span_starts_nocase(line, SIGNED_OFF_BY))
		return;
	commit->subject = line;
	commit->body = rest;
	cut_forge_suffixes(commit);
}

static void find_title(struct commit *commit)
{
	commit->body = commit->message;
	commit->title = next_text_line(&commit->body);
	commit->subject = span_trim(commit->title);
	commit->request = commit->pull_number = NO_SPAN;
	commit->is_fixup = false;
	cut_forge_suffixes(commit);
	find_title_below(commit);
	cut_prefixes(commit);
}

static enum commit_kind kind_of(const struct commit *commit)
{
	if (commit->parent_count > 1)
		return KIND_MERGE;
	if (commit->pull_number.n && identity_is_forge(commit->committer))
		return KIND_SQUASH;
	if (commit->is_revert)
		return KIND_REVERT;
	return commit->is_fixup ? KIND_FIXUP : KIND_NORMAL;
}

void commit_set_message(struct commit *commit, struct arena *arena, struct span message)
{
	if (!message.p)
		message = SPAN("");
	commit->stored = commit->decoded = message;
	commit->encoding = NULL;
	commit->is_plain = utf8_is_plain(message);
	if (!commit->is_plain) {
		const char *nul = span_find_byte(message, '\0');

		if (nul) {
			message = span_between(message.p, nul);
			commit->has_nul = true;
		}
		message = without_crlf(arena, span_without_bom(message));
		commit->is_plain = utf8_is_plain(message);
		if (!commit->is_plain)
			message = utf8_repair(arena, message);
	}
	commit->message = message;
	find_title(commit);
	commit->is_revert = !commit->is_fixup && is_revert(commit->subject);
	commit->kind = kind_of(commit);
}

static struct span decode(struct arena *arena, struct span text, struct span encoding)
{
	enum {
		LONGEST_NAME = 40
	};

	/* A slash would ask iconv to drop what it cannot convert. */
	if (!encoding.n || encoding.n > LONGEST_NAME || span_find_byte(encoding, '/') || !text.n)
		return text;
	return utf8_convert(arena, text, arena_copy(arena, encoding).p);
}

void commit_set_encoded_message(struct commit *commit, struct arena *arena, struct span message,
				struct span encoding)
{
	struct span decoded = decode(arena, message, encoding);

	commit_set_message(commit, arena, decoded);
	if (decoded.p == message.p)
		return;
	commit->stored = message;
	commit->encoding = arena_copy(arena, encoding).p;
}

static struct identity person_of(struct arena *arena, struct span line, struct span encoding)
{
	struct identity person;

	line = line.p ? decode(arena, line, encoding) : SPAN("");
	identity_parse(utf8_is_plain(line) ? line : utf8_repair(arena, line), &person);
	if (!person.email.p)
		person.email = SPAN("");
	return person;
}

void commit_parse(struct commit *commit, struct arena *arena, struct span object,
		  const struct commit_header *header)
{
	/* Git converts a commit as a whole, so it cannot use an encoding that garbles ASCII. */
	bool usable = span_equal(decode(arena, SPAN("tree"), header->encoding), SPAN("tree"));
	struct span encoding = usable ? header->encoding : NO_SPAN;

	*commit = (struct commit){
		.object = object,
		.author = person_of(arena, header->author, encoding),
		.committer = person_of(arena, header->committer, encoding),
		.parent_count = header->parent_count,
		.time = header->time,
		.has_nul = span_find_byte(span_between(object.p, header->message.p), '\0') != NULL,
	};
	commit_set_encoded_message(commit, arena, header->message, encoding);
}

struct span request_number_at(struct span text)
{
	enum {
		LONGEST = 10
	};

	return span_take(span_while(text, ascii_is_digit), LONGEST);
}

struct span merge_request_of_line(struct span line)
{
	const char *mark = span_starts(line, SPAN("See merge request "))
				   ? span_find_last_byte(line, '!')
				   : NULL;

	return mark ? request_number_at(span_between(mark + 1, span_end(line))) : NO_SPAN;
}

struct span commit_squashed_request(const struct commit *commit)
{
	struct span rest = span_trim_end(commit->body), line;

	if (commit->kind == KIND_SQUASH)
		return commit->pull_number;
	if (commit->kind == KIND_MERGE || !span_last_line(&rest, &line))
		return NO_SPAN;
	return merge_request_of_line(line);
}
