/* The words that a history uses, as they go into a drafted policy. */
#ifndef COMMITGATE_DRAFT_VOCABULARY_H
#define COMMITGATE_DRAFT_VOCABULARY_H

#include "commitgate/base/map.h"

struct vocabulary {
	struct span allowed, aliases; /* The insides of a YAML list and mapping. */
};

/* The words used more than once, with rarer spellings as aliases of common ones. */
struct vocabulary vocabulary_of(const struct map *words, struct arena *arena);
/* The text as a YAML scalar. A draft has comments, which libyaml cannot write. */
const char *yaml_quote(struct arena *arena, struct span text);

#endif
