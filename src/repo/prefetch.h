/* Reading packed objects that may turn out not to be needed. Nothing here is an error. */
#ifndef COMMITGATE_REPO_PREFETCH_H
#define COMMITGATE_REPO_PREFETCH_H

#include "commitgate/repo/reader.h"

/* Whether this reader is much quicker when it is asked for many objects at once. */
bool prefetch_likes_batches(const struct reader *reader);
/* An object that is missing, damaged or large gets no data. Those after a tree or blob may not. */
void prefetch_read(struct reader *reader, const struct oid *const *ids, size_t count,
		   struct object *objects);
/* Whether reader_commit() would accept the object. If so, this parses its header. */
bool prefetch_is_commit(const struct object *object, size_t id_size, struct commit_header *header);

#endif
