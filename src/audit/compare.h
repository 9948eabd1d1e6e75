/* How an audit's JSON report differs from that of the same audit, run again. */
#ifndef COMMITGATE_AUDIT_COMPARE_H
#define COMMITGATE_AUDIT_COMPARE_H

#include "commitgate/audit/outline.h"
#include "commitgate/audit/verify.h"

/* A field's text, or NULL if there is none or it is not text. `path` is as for json_at(). */
static inline const char *text_at(json_t *root, const char *path)
{
	return json_string_value(json_at(root, path));
}

static inline bool says(json_t *root, const char *path, const char *text)
{
	return span_equal(span_of(text_at(root, path)), span_of(text));
}

static inline json_int_t count_at(json_t *root, const char *path)
{
	return json_integer_value(json_at(root, path));
}

/* verification.c */
PRINTF_LIKE(2, 3) void lines_add(struct lines *lines, const char *format, ...);
PRINTF_LIKE(2, 3) void verification_differs(struct verification *result, const char *format, ...);
/* Moves in what was found about the repository at `path`. */
void verification_adopt(struct verification *result, struct verification *part, const char *path);

/* Whether another version of the program wrote the report. Then only verdicts are compared. */
bool is_from_other_version(json_t *report);
/* An input that has become unusable is a difference. Any other error leaves the question open. */
bool error_is_difference(const char *code);
/* Adds what differs, other than in `repositories`. `then` may hold any JSON at all. */
void reports_compare(struct verification *result, const struct outline *then,
		     const struct outcome *outcome, const struct report_options *listing);

#endif
