/* Documents that are made from the rule descriptors. */
#ifndef COMMITGATE_DESCRIBE_DESCRIBE_H
#define COMMITGATE_DESCRIBE_DESCRIBE_H

#include "commitgate/base/buf.h"
#include "commitgate/rules/rule.h"

/* One line for each rule. */
void describe_rule_list(struct buf *out);
void describe_rule_text(struct buf *out, const struct rule *rule);
void describe_rule_markdown(struct buf *out, const struct rule *rule);
/* The rule reference of the manual. */
void describe_reference(struct buf *out);
/* The JSON Schema of a policy file. */
struct span describe_schema(struct arena *arena);

/* Adds words from the current column on, breaking lines with `indent` spaces, then a newline. */
void describe_wrap(struct buf *out, size_t indent, const char *text);

#endif
