/* Files that a policy names and that rules look things up in, such as dictionaries. */
#ifndef COMMITGATE_RULES_FILE_INDEX_H
#define COMMITGATE_RULES_FILE_INDEX_H

#include "commitgate/rules/rule.h"

/* A map to which `add` has added the text of each file, without a BOM. Each thread makes it once.
 */
const struct map *rule_index_files(struct rule_run *run, const struct items *files,
				   void (*add)(struct map *index, struct span text,
					       struct arena *scratch));

#endif
