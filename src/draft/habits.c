#include "habits.h"

#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"

enum {
	LONGEST_WORD = 32
};

static bool is_signed_off(const struct commit *commit)
{
	struct span body = commit->body;
	struct trailer line;

	return trailers_find(&body, SIGNED_OFF_BY, &line);
}

/* What is counted may be written into the policy, which takes no blank or unprintable text. */
static void count_name(struct map *names, struct span name)
{
	for (struct span rest = name; rest.n;) {
		int32_t c = utf8_next(&rest);

		if (utf8_is_unprintable(c) && !utf8_is_joiner(c))
			return;
	}
	if (span_trim(name).n)
		map_put(names, name)->count++;
}

static void count_word(struct map *words, struct span word)
{
	if (word.n <= LONGEST_WORD)
		count_name(words, utf8_fold(words->arena, word));
}

/* Returns whether the title has any. */
static bool count_tags(struct habits *habits, const struct commit *commit)
{
	struct tag_reader reader = { .rest = commit->subject };
	struct span tag;
	bool tagged = false;

	while (tags_next(&reader, &tag)) {
		count_word(&habits->tags, tag);
		tagged = true;
	}
	return tagged;
}

static void count_commit(struct habits *habits, const struct commit *commit)
{
	struct title title = title_parse(commit->subject, &(struct title_grammar){ .areas = true });

	if (!title.header.problem)
		count_word(&habits->types, title.header.type);
	if (count_tags(habits, commit))
		habits->tagged++;
	if (title.area.n)
		habits->with_area++;
	if (is_signed_off(commit))
		habits->signed_off++;
	if (commit->request.n)
		habits->squashes++;
	habits->title_lengths[habits->commits++] = utf8_length(commit->subject);
}

static int compare_sizes(const void *left, const void *right)
{
	size_t a = *(const size_t *)left, b = *(const size_t *)right;

	if (a == b)
		return 0;
	return a < b ? -1 : 1;
}

void habits_survey(struct habits *habits, const struct history *history, struct arena *arena)
{
	size_t recent = draft_sample(history).n;

	*habits = (struct habits){ .title_lengths = ARENA_ARRAY(arena, size_t, recent) };
	habits->tags.arena = habits->types.arena = habits->bots.arena = arena;
	for (size_t i = recent; i < history->n; i++)
		if (!identity_is_bot(history->at[i]->commit.author))
			count_tags(habits, &history->at[i]->commit);
	for (size_t i = 0; i < recent; i++) {
		const struct commit *commit = &history->at[i]->commit;

		habits->has_squashes |= commit->request.n > 0;
		if (commit->kind == KIND_MERGE) {
			habits->merges++;
		} else if (identity_is_bot(commit->author)) {
			count_name(&habits->bots, commit->author.name);
			habits->has_unsigned_bots |= !is_signed_off(commit);
		} else {
			count_commit(habits, commit);
		}
	}
	memory_sort(habits->title_lengths, habits->commits, sizeof(size_t), compare_sizes);
}
