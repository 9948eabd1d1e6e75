/* The conventions that a history follows, as counts. */
#ifndef COMMITGATE_DRAFT_HABITS_H
#define COMMITGATE_DRAFT_HABITS_H

#include "commitgate/draft/draft.h"

struct habits {
	size_t commits; /* Neither merges nor by bots. The counts below are of these. */
	size_t signed_off, tagged, conventional, squashes;
	struct map tags, types;
	size_t *title_lengths; /* Sorted. */

	size_t merges;
	struct map bots; /* By name. */
	size_t unsigned_by_bots;
};

void habits_survey(struct habits *habits, const struct history *history, struct arena *arena);

struct vocabulary {
	struct span allowed, aliases; /* The insides of a YAML list and mapping. */
};

/* The words used more than once, with rarer spellings as aliases of common ones. */
struct vocabulary vocabulary_of(const struct map *words, struct arena *arena);
/* The text as a YAML scalar. */
const char *yaml_quote(struct arena *arena, struct span text);

#endif
