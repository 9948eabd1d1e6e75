/* How an audit's JSON report differs from that of the same audit, run again. */
#ifndef COMMITGATE_AUDIT_COMPARE_H
#define COMMITGATE_AUDIT_COMPARE_H

#include "commitgate/audit/verify.h"
#include "commitgate/base/json.h"

/* A field's text, or NULL if there is none or it is not text. `path` is as for json_at(). */
static inline const char *text_at(json_t *root, const char *path)
{
	return json_string_value(json_at(root, path));
}

PRINTF_LIKE(2, 3) void verification_differs(struct verification *result, const char *format, ...);
PRINTF_LIKE(2, 3) void verification_caveat(struct verification *result, const char *format, ...);

/* Whether another version of the program wrote the report. Then only verdicts are compared. */
bool is_from_other_version(json_t *report);
/* Adds what differs. `then` may be any JSON at all. */
void reports_compare(struct verification *result, json_t *then, json_t *now);

#endif
