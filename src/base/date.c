#include "commitgate/base/date.h"

#include "commitgate/base/memory.h"

/* The calendar is worked out here, since ISO C has no inverse of gmtime(). */

#define LAST_SECOND INT64_C(253402300799)

enum {
	MINUTE = 60,
	HOUR = 60 * MINUTE,
	DAYS_IN_4_YEARS = 1461,
	DAYS_IN_400_YEARS = 146097,
	DAYS_TO_1970 = 719468, /* From March of the year 0. */
};

struct civil {
	int64_t year, month, day;
};

static int64_t floor_divide(int64_t a, int64_t b)
{
	return a >= 0 ? a / b : (a - b + 1) / b;
}

/* Days since 1970. A month or day out of range carries over. */
static int64_t days_of(struct civil date)
{
	/* With years that start in March, the leap day comes last. */
	int64_t months = date.year * 12 + date.month - 3, year = floor_divide(months, 12);
	int64_t leap_days =
		floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);

	return year * 365 + leap_days + (153 * (months - year * 12) + 2) / 5 + date.day - 1 -
	       DAYS_TO_1970;
}

static struct civil civil_of(int64_t days)
{
	/* Counted in quarters of a day, centuries have one length, and so have the years in each.
	 */
	int64_t quarters = 4 * (days + DAYS_TO_1970) + 3;
	int64_t century = floor_divide(quarters, DAYS_IN_400_YEARS);
	int64_t in_century = (quarters - century * DAYS_IN_400_YEARS) | 3;
	int64_t year = 100 * century + in_century / DAYS_IN_4_YEARS,
		in_year = in_century % DAYS_IN_4_YEARS / 4;
	int64_t since_march = (5 * in_year + 2) / 153;

	return (struct civil){ year + (since_march + 2) / 12, (since_march + 2) % 12 + 1,
			       in_year - (153 * since_march + 2) / 5 + 1 };
}

/* Reads `before`, and then a number of at most `digits` digits that is not above `most`. */
static bool eat_number(struct span *rest, const char *before, size_t digits, uint64_t most,
		       int64_t *number)
{
	struct span after = *rest, text;
	uint64_t value;

	if (!span_eat(&after, span_of(before)))
		return false;
	text = span_take(span_while(after, ascii_is_digit), digits);
	if (!span_to_number(text, &value) || value > most)
		return false;
	*rest = span_skip(after, text.n);
	*number = (int64_t)value;
	return true;
}

/* Z, +hh, +hhmm or +hh:mm, or nothing. */
static bool parse_zone(struct span rest, int64_t *seconds)
{
	int64_t hours, minutes = 0;
	bool west = span_starts(rest, SPAN("-"));

	*seconds = 0;
	if (!rest.n || span_equal(rest, SPAN("Z")))
		return true;
	if (span_while(span_skip(rest, 1), ascii_is_digit).n < 2 ||
	    !eat_number(&rest, west ? "-" : "+", 2, 24, &hours))
		return false;
	span_eat(&rest, SPAN(":"));
	if (rest.n && (rest.n != 2 || !eat_number(&rest, "", 2, 59, &minutes) || rest.n))
		return false;
	*seconds = (hours * HOUR + minutes * MINUTE) * (west ? -1 : 1);
	return true;
}

/* hh:mm or hh:mm:ss, and a zone. */
static bool parse_time_of_day(struct span rest, int64_t *seconds)
{
	int64_t hour, minute, second = 0, zone;

	if (!eat_number(&rest, "", 2, 23, &hour) || !eat_number(&rest, ":", 2, 59, &minute))
		return false;
	eat_number(&rest, ":", 2, 60, &second);
	if (!parse_zone(span_trim_start(rest), &zone))
		return false;
	*seconds = hour * HOUR + minute * MINUTE + second - zone;
	return true;
}

bool date_parse(const char *text, int64_t *time)
{
	struct span rest = span_of(text);
	struct civil date;
	int64_t seconds = 0;

	if (span_while(rest, ascii_is_digit).n != 4 ||
	    !eat_number(&rest, "", 4, 9999, &date.year) ||
	    !eat_number(&rest, "-", 2, 12, &date.month) ||
	    !eat_number(&rest, "-", 2, 31, &date.day))
		return false;
	/* 30 February carries over to March. */
	if (civil_of(days_of(date)).month != date.month)
		return false;
	if (rest.n && !((span_eat(&rest, SPAN("T")) || span_eat(&rest, SPAN(" "))) &&
			parse_time_of_day(span_trim_start(rest), &seconds)))
		return false;
	*time = days_of(date) * DAY + seconds;
	return true;
}

bool date_parse_relative(const char *text, int64_t now, int64_t *time)
{
	static const char *const names[] = { "hour", "day", "week", "month", "year", NULL };
	static const struct {
		int hours, months;
	} units[] = { { 1, 0 }, { 24, 0 }, { 7 * 24, 0 }, { 0, 1 }, { 0, 12 } };
	struct span rest = span_of(text), name;
	int64_t today = floor_divide(now, DAY), count;
	struct civil date = civil_of(today);
	int unit;

	if (!eat_number(&rest, "", 5, UINT64_MAX, &count))
		return false;
	if (!span_eat(&rest, SPAN(" ")))
		span_eat(&rest, SPAN("."));
	name = span_while(rest, ascii_is_alpha);
	rest = span_skip(rest, name.n);
	span_eat_end(&name, SPAN("s"));
	unit = span_index(name, names);
	if (unit < 0 || (rest.n && !span_equal_nocase(span_skip(rest, 1), SPAN("ago"))))
		return false;
	date.month -= count * units[unit].months;
	*time = now + (days_of(date) - today) * DAY - count * units[unit].hours * HOUR;
	return true;
}

static void put_digits(char *end, int64_t value, int count)
{
	for (; count--; value /= 10)
		*--end = (char)('0' + value % 10);
}

void date_format(int64_t time, char text[DATE_SIZE])
{
	struct civil date;

	if (time > LAST_SECOND)
		time = LAST_SECOND;
	date = civil_of(time < 0 ? 0 : time / DAY);
	memcpy(text, "0000-00-00", DATE_SIZE);
	put_digits(text + 4, date.year, 4);
	put_digits(text + 7, date.month, 2);
	put_digits(text + 10, date.day, 2);
}
