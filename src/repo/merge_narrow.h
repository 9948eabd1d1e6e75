/* Setting aside lines that need no merging. libgit2 would spend most of its time on them. */
#ifndef COMMITGATE_REPO_MERGE_NARROW_H
#define COMMITGATE_REPO_MERGE_NARROW_H

#include "merge_step.h"

/* The merged file is `head`, the merge of `texts`, and `tail`. */
struct narrowed {
	struct span head, texts[SIDES], tail;
};

/* Takes whole files in `texts`, and moves what it can of them to `head` and `tail`. */
void merge_narrow(struct narrowed *lines);

#endif
