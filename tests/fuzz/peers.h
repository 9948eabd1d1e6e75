/* Fuzz targets for the importers. Each returns the property that the input breaks, or NULL. */
#ifndef COMMITGATE_TESTS_FUZZ_PEERS_H
#define COMMITGATE_TESTS_FUZZ_PEERS_H

#include "commitgate/base/arena.h"

/* The input is a file of any peer. */
const char *fuzz_peer(struct span input, struct arena *arena);
/* It is the rest of a .gitlint. */
const char *fuzz_peer_ini(struct span input, struct arena *arena);
/* It is the name of an unknown rule and also a scope, and must stay text as both. */
const char *fuzz_peer_text(struct span input, struct arena *arena);

#endif
