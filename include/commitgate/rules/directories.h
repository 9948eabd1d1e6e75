/* Vocabularies that come from the names of directories, as a monorepo's scopes do. */
#ifndef COMMITGATE_RULES_DIRECTORIES_H
#define COMMITGATE_RULES_DIRECTORIES_H

#include "commitgate/rules/rule.h"

/* What is wrong with these globs of directories, or NULL. */
const char *directory_globs_validate(const struct items *globs);

/*
 * Sets `*names` to `listed`, followed by the name of each directory that a glob matches in the
 * commit's tree. With `changed`, so do those that the commit adds or removes. False if there is no
 * repository to ask.
 */
bool rule_directory_names(struct rule_run *run, const struct items *globs,
			  const struct items *listed, bool changed, struct items *names);

#endif
