#include "commitgate/base/date.h"

#include <time.h>

#include "commitgate/base/memory.h"

#define LAST_SECOND INT64_C(253402300799)

bool date_parse(const char *text, int64_t *time)
{
	static const char *const formats[] = {
		"%F",	 "%FT%T",    "%FT%T %z", "%FT%R",    "%FT%R %z",
		"%F %T", "%F %T %z", "%F %R",	 "%F %R %z",
	};

	if (span_while(span_of(text), ascii_is_digit).n != 4)
		return false;
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		struct tm fields = { 0 };
		const char *end = strptime(text, formats[i], &fields);
		long zone = fields.tm_gmtoff;
		int day = fields.tm_mday;

		if (end && !*end) {
			*time = timegm(&fields) - zone;
			return fields.tm_mday == day; /* timegm() moves 30 February to March. */
		}
	}
	return false;
}

bool date_parse_relative(const char *text, int64_t now, int64_t *time)
{
	static const char *const units[] = { "hour", "day", "week", "month", "year", NULL };
	struct span rest = span_of(text), digits = span_while(rest, ascii_is_digit), unit;
	time_t then = now;
	struct tm fields;
	int *const field_of[] = { &fields.tm_hour, &fields.tm_mday, &fields.tm_mday, &fields.tm_mon,
				  &fields.tm_year };
	uint64_t count;
	int index;

	if (digits.n > 5 || !span_to_number(digits, &count) || !gmtime_r(&then, &fields))
		return false;
	rest = span_skip(rest, digits.n);
	if (!span_eat(&rest, SPAN(" ")))
		span_eat(&rest, SPAN("."));
	unit = span_while(rest, ascii_is_alpha);
	rest = span_skip(rest, unit.n);
	index = span_index(span_take(unit, unit.n - span_ends(unit, SPAN("s"))), units);
	if (index < 0 || (rest.n && !span_equal_nocase(span_skip(rest, 1), SPAN("ago"))))
		return false;
	*field_of[index] -= (int)count * (strcmp(units[index], "week") ? 1 : 7);
	*time = timegm(&fields);
	return true;
}

static void put_digits(char *end, int value, int count)
{
	for (; count--; value /= 10)
		*--end = (char)('0' + value % 10);
}

void date_format(int64_t time, char text[DATE_SIZE])
{
	time_t clamped = time < 0 ? 0 : time > LAST_SECOND ? LAST_SECOND : time;
	struct tm fields;

	gmtime_r(&clamped, &fields);
	memcpy(text, "0000-00-00", DATE_SIZE);
	put_digits(text + 4, fields.tm_year + 1900, 4);
	put_digits(text + 7, fields.tm_mon + 1, 2);
	put_digits(text + 10, fields.tm_mday, 2);
}
