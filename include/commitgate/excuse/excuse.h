/* Excusing findings. An excuse is recorded beside its finding, which stays in the report. */
#ifndef COMMITGATE_EXCUSE_EXCUSE_H
#define COMMITGATE_EXCUSE_EXCUSE_H

#include "commitgate/outcome/outcome.h"

/* Applies the policy's waivers. In an audit, one that excuses nothing is a warning. */
int waivers_apply(struct outcome *outcome, struct repo *repo, struct error *err);

void baseline_apply(struct outcome *outcome, const struct map *entries);
/* Records the open findings in the file, and excuses them. */
int baseline_write(struct outcome *outcome, const char *path, struct error *err);

#endif
