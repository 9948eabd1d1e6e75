/* Dates, always in UTC unless the text names a zone. */
#ifndef COMMITGATE_BASE_DATE_H
#define COMMITGATE_BASE_DATE_H

#include "commitgate/base/span.h"

enum {
	DATE_SIZE = sizeof("2000-01-01"),
	DAY = 24 * 60 * 60
};

/* Reads YYYY-MM-DD, with an optional time and zone as in ISO 8601. */
bool date_parse(const char *text, int64_t *time);
/* Reads "3 months ago" or "3.months", as git spells it. */
bool date_parse_relative(const char *text, int64_t now, int64_t *time);
/* Writes YYYY-MM-DD. Times outside the years 1970 to 9999 are clamped. */
void date_format(int64_t time, char text[DATE_SIZE]);

#endif
