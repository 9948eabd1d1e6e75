/* The conventions that a history follows, as counts. */
#ifndef COMMITGATE_DRAFT_HABITS_H
#define COMMITGATE_DRAFT_HABITS_H

#include "commitgate/draft/draft.h"

struct habits {
	size_t commits; /* Neither merges nor by bots. The counts below are of these. */
	size_t signed_off, tagged, with_area, squashes;
	struct map types;
	size_t *title_lengths; /* Sorted. */

	struct map tags; /* Of the whole history, not only its sample. */
	bool has_squashes;
	size_t merges;
	struct map bots; /* By name. */
	bool has_unsigned_bots;
};

void habits_survey(struct habits *habits, const struct history *history, struct arena *arena);

#endif
