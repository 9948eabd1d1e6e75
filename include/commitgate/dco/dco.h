/* Sign-offs that lie outside the commit: in a remediation, in a record, or behind a squash. */
#ifndef COMMITGATE_DCO_DCO_H
#define COMMITGATE_DCO_DCO_H

#include "commitgate/outcome/outcome.h"

/* Zero suits any run. */
struct dco_options {
	bool sources; /* Judge the commits behind each squash. The verdicts need their requests. */
	/*
	 * Revisions beyond the range whose remediations and records count. With none, an audit
	 * reads HEAD and the default branch, unless `only_from` is set; other runs read nothing.
	 */
	VEC(const char *) from;
	bool only_from;
};

/* Settles the findings that a later sign-off covers, and adds those of unsigned sources. */
int dco_apply(struct outcome *outcome, struct repo *repo, const struct dco_options *options,
	      unsigned jobs, struct error *err);

/* Whether a remediation that `person` commits would settle the finding. */
bool dco_can_remediate(const struct finding *finding, struct identity person);

#endif
