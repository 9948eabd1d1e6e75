/* Changes to the text of a message. None of this does any input or output. */
#ifndef COMMITGATE_FIX_TEXT_H
#define COMMITGATE_FIX_TEXT_H

#include "commitgate/outcome/changes.h"
#include "commitgate/rules/finding.h"

/*
 * `stored` with the edits of the open findings. An edit that touches an earlier one is left out, so
 * judge the result again.
 */
struct span edits_apply(struct arena *arena, struct span stored, const struct finding *findings);

/*
 * The stored message, which must be UTF-8, with `line` as its last trailer. It comes back as it
 * is if its trailers have that very line, or if it has no title, which the line would become.
 */
struct span signoff_add(struct arena *arena, const struct commit *commit, struct span line);
/* Whether that very line is anywhere in the body. */
bool signoff_is_present(const struct commit *commit, struct span line);

/* The lines borrow from both texts. */
struct changed_lines lines_compare(struct arena *arena, struct span before, struct span after);
/*
 * Makes the same changes in a file from which git's clean-up gave the old message. Its comments,
 * and all that follows the message, stay where they are.
 */
struct span lines_patch_file(struct arena *arena, struct span file,
			     const struct changed_lines *lines);

#endif
