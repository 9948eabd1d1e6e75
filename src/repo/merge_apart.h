/* Merging changes that lie apart in a file, as most do, many times as fast as by a diff. */
#ifndef COMMITGATE_REPO_MERGE_APART_H
#define COMMITGATE_REPO_MERGE_APART_H

#include "merge_step.h"

/*
 * Adds the merge of SIDES texts to `merged`, if each change lies in a part that the other side left
 * alone. False if that is not plain to see, and `merged` is then of no use.
 */
bool merge_apart(const struct span *texts, struct buf *merged);

#endif
