#include "commitgate/commit/declaration.h"

#include "commitgate/base/utf8.h"
#include "commitgate/commit/trailers.h"

enum {
	SHORTEST_ID = 7,
};

struct makers makers_copy(struct arena *arena, struct makers makers)
{
	return (struct makers){ .author = identity_copy(arena, makers.author),
				.committer = identity_copy(arena, makers.committer),
				.is_squash = makers.is_squash };
}

struct declaration *declarations_read(struct arena *arena, const struct commit *commit)
{
	struct declaration *first = NULL, **end = &first;
	struct makers makers = { 0 };
	struct span text = commit->message;
	struct remediation line;

	while (remediation_next(&text, &line)) {
		if (!first)
			makers = makers_copy(arena,
					     (struct makers){ commit->author, commit->committer,
							      commit->kind == KIND_SQUASH });
		*end = ARENA_NEW(arena, struct declaration);
		**end = (struct declaration){
			.target = arena_copy(arena, utf8_fold(arena, line.target)),
			.person = identity_copy(arena, line.author),
			.speaker = identity_copy(arena, line.signer),
			.third_party = line.third_party,
			.is_wrapped =
				span_find_byte(span_between(line.author.name.p, line.target.p),
					       '\n') != NULL,
			.makers = makers,
		};
		end = &(*end)->next;
	}
	return first;
}

bool cherry_pick_next(struct span *text, struct span *id)
{
	/* Most lines have no bracket. */
	for (const char *bracket; (bracket = span_find_byte(*text, '('));) {
		struct span line = span_line_at(*text, bracket);

		*text = span_between(span_end(line), span_end(*text));
		line = span_trim(line);
		if (!span_eat(&line, CHERRY_PICK_NOTE))
			continue;
		*id = span_while(line, ascii_is_hex);
		if (id->n >= SHORTEST_ID && span_equal(span_skip(line, id->n), SPAN(")")))
			return true;
	}
	return false;
}

static struct span merged_request(struct span body)
{
	struct span line, number = NO_SPAN;

	while (!number.p && span_last_line(&body, &line))
		number = merge_request_of_line(line);
	return number;
}

static struct span closed_requests(struct arena *arena, struct span message)
{
	struct buf numbers = { 0 };
	struct span word;
	size_t count = 0;

	for (bool closes = false; count < MOST_REQUESTS && span_next_word(&message, &word);) {
		if (closes && span_eat(&word, SPAN("#")) && request_number_at(word).n) {
			buf_join(&numbers, " ", request_number_at(word));
			count++;
			continue;
		}
		span_eat(&word, SPAN("("));
		closes = span_equal_nocase(word, SPAN("Closes")) ||
			 span_equal_nocase(word, SPAN("Closes:"));
	}
	return count ? buf_finish(&numbers, arena) : NO_SPAN;
}

struct requests requests_read(struct arena *arena, const struct commit *commit)
{
	struct span number = commit_squashed_request(commit);

	if (number.n)
		return (struct requests){ arena_copy(arena, number), REQUEST_SQUASHED };
	if (commit->kind == KIND_MERGE && (number = merged_request(commit->body)).n)
		return (struct requests){ arena_copy(arena, number), REQUEST_MERGED };
	if (commit->kind != KIND_MERGE && identity_is_forge(commit->committer))
		return (struct requests){ closed_requests(arena, commit->message), REQUEST_CLOSED };
	return (struct requests){ 0 };
}
