/* The tags that a history uses, as they go into a drafted policy. */
#ifndef COMMITGATE_DRAFT_VOCABULARY_H
#define COMMITGATE_DRAFT_VOCABULARY_H

#include "commitgate/base/map.h"
#include "commitgate/draft/sketch.h"

/*
 * Gives a rule the established words as `allowed`, and their rarer spellings as `aliases`. Where
 * no list would cover nearly all uses, it gets none.
 */
void vocabulary_write(json_t *rule, const struct map *words, struct arena *arena);

#endif
