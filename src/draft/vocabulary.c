#include "vocabulary.h"

#include "commitgate/base/nearest.h"

enum {
	/* Two uses in this many can be one person's slip, so a longer history asks for three. */
	FEW_USES = 200,
	DELIBERATE_USES = 5, /* This many make a word no typo, and a phrase no stray summary. */
	COVERAGE = 85,	     /* The percentage of uses that a list must accept. */
};

/* A plural, or one slip of the finger in a word long enough for that to be no coincidence. */
static bool is_spelling_of(const struct map_entry *rare, const struct map_entry *common)
{
	struct span longer = rare->key.n > common->key.n ? rare->key : common->key,
		    shorter = rare->key.n > common->key.n ? common->key : rare->key;

	if (span_eat(&longer, shorter) && shorter.n > 1 &&
	    (span_equal(longer, SPAN("s")) || span_equal(longer, SPAN("es"))))
		return true;
	return rare->count < DELIBERATE_USES && shorter.n >= 5 &&
	       nearest_distance(rare->key, common->key) == 1 &&
	       !ascii_is_digit(rare->key.p[rare->key.n - 1]);
}

static bool is_established(const struct map_entry *word, size_t all_uses)
{
	if (span_find_byte(word->key, ' '))
		return word->count >= DELIBERATE_USES;
	return word->count >= (all_uses > FEW_USES ? 3 : 2);
}

void vocabulary_write(json_t *rule, const struct map *words, struct arena *arena)
{
	const struct map_entry *sorted = map_by_count(words);
	size_t *proper = ARENA_ARRAY(arena, size_t, words->n), proper_count = 0;
	json_t *allowed = sketch_keep(arena, json_array());
	json_t *aliases = sketch_keep(arena, json_object());
	size_t all_uses = 0, covered = 0;

	VEC_EACH(word, *words)
		all_uses += word->count;
	for (size_t i = 0; i < words->n; i++) {
		const struct map_entry *word = &sorted[i];
		size_t at = 0;

		while (at < proper_count && !is_spelling_of(word, &sorted[proper[at]]))
			at++;
		if (at < proper_count) {
			json_object_setn_new(aliases, word->key.p, word->key.n,
					     json_from_span(sorted[proper[at]].key));
		} else if (is_established(word, all_uses)) {
			proper[proper_count++] = i;
			json_array_append_new(allowed, json_from_span(word->key));
		} else {
			continue;
		}
		covered += word->count;
	}
	if (!proper_count || covered * 100 < all_uses * COVERAGE)
		return;
	json_object_set(rule, "allowed", allowed);
	if (json_object_size(aliases))
		json_object_set(rule, "aliases", aliases);
}
