/* The allocator that libgit2 is given. */
#ifndef COMMITGATE_REPO_ALLOCATOR_H
#define COMMITGATE_REPO_ALLOCATOR_H

#include <stddef.h>

/* Call before libgit2 starts. */
void allocator_install(void);
/* Makes libgit2's larger allocations on this thread fail. SIZE_MAX lifts the ceiling. */
void allocator_set_ceiling(size_t bytes);

#endif
