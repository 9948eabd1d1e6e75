/* Sign-offs that lie outside the commit: in a later remediation, or behind a squash. */
#ifndef COMMITGATE_DCO_DCO_H
#define COMMITGATE_DCO_DCO_H

#include "commitgate/outcome/outcome.h"

/* Settles the findings of `verdicts` that a remediation in `offering` covers. */
void remediations_apply(const struct verdicts *verdicts, const struct verdicts *offering,
			struct arena *owner);

/* Judges the sign-offs of the commits behind each squash. */
int sources_judge(struct outcome *outcome, struct repo *repo, unsigned jobs, struct error *err);

#endif
