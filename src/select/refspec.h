/* Git's refspecs, which say what a ref is called on the other side of a fetch or a push. */
#ifndef COMMITGATE_SELECT_REFSPEC_H
#define COMMITGATE_SELECT_REFSPEC_H

#include "commitgate/base/arena.h"

struct refspec {
	struct span source, destination; /* Without a ':', they are the same. */
};

/* The result borrows from `text`. */
struct refspec refspec_parse(struct span text);
/* What `name` becomes if it matches `from`, whose one '*' fills that of `to`; else NULL. */
const char *refspec_map(struct arena *arena, struct span from, struct span to, const char *name);

#endif
