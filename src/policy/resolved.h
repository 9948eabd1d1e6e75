/* A loaded policy as a JSON value. */
#ifndef COMMITGATE_POLICY_RESOLVED_H
#define COMMITGATE_POLICY_RESOLVED_H

#include "commitgate/base/json.h"
#include "commitgate/policy/policy.h"

/* It has the keys of a policy file, with every default. The caller owns the reference. */
json_t *policy_to_tree(const struct policy *policy);

#endif
