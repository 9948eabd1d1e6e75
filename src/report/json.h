/* What the files that write JSON share. Each function writes `before`, then a value. */
#ifndef COMMITGATE_REPORT_JSON_H
#define COMMITGATE_REPORT_JSON_H

#include "formats.h"
#include "people.h"

void put_count(struct writer *writer, const char *before, size_t count);
void put_flag(struct writer *writer, const char *before, bool flag);
/* Writes nothing at all for false. */
void put_mark(struct writer *writer, const char *before, bool flag);
void put_ids(struct writer *writer, const char *before, const struct oid_list *ids);
void put_list(struct writer *writer, const char *before, const char *const *texts, size_t count);
/* Leaves the object open for more fields. */
void put_identity(struct writer *writer, const char *before, struct identity who);

/* json_commits.c: the fields `commits` and `findings`. */
void json_write_commits(struct writer *writer, const struct people *people);

#endif
