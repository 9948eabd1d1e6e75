#include "commitgate/base/nearest.h"

enum {
	LONGEST = NEAREST_LONGEST,
	MOST_LISTED = 12
};

static size_t least(size_t a, size_t b)
{
	return a < b ? a : b;
}

static bool same(struct span a, size_t i, struct span b, size_t j)
{
	return ascii_lower(a.p[i - 1]) == ascii_lower(b.p[j - 1]);
}

/* The distance, or any number from `enough` up once it is clear that the distance is no less. */
static size_t distance_below(struct span a, struct span b, size_t enough)
{
	unsigned char cost[LONGEST + 1][LONGEST + 1];

	a = span_take(a, LONGEST);
	b = span_take(b, LONGEST);
	if (a.n >= b.n + enough || b.n >= a.n + enough)
		return enough;
	for (size_t j = 0; j <= b.n; j++)
		cost[0][j] = (unsigned char)j;
	for (size_t i = 1; i <= a.n; i++) {
		size_t lowest = cost[i][0] = (unsigned char)i;

		for (size_t j = 1; j <= b.n; j++) {
			size_t best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
					    cost[i - 1][j - 1] + (same(a, i, b, j) ? 0U : 1U));

			if (i > 1 && j > 1 && same(a, i, b, j - 1) && same(a, i - 1, b, j))
				best = least(best, cost[i - 2][j - 2] + 1U);
			cost[i][j] = (unsigned char)best;
			lowest = least(lowest, best);
		}
		if (lowest >= enough)
			return enough;
	}
	return cost[a.n][b.n];
}

size_t nearest_distance(struct span a, struct span b)
{
	return distance_below(a, b, LONGEST);
}

void nearest_offer(struct nearest *nearest, struct span name)
{
	size_t distance =
		distance_below(nearest->typed, name, nearest->best.p ? nearest->distance : LONGEST);
	size_t shared = least(name.n, nearest->typed.n);

	/* "documentation" is near "doc", however many letters that takes. */
	if (shared >= 3 && span_starts_nocase(name, span_take(nearest->typed, shared)))
		distance = least(distance, 2);
	if (!nearest->best.p || distance < nearest->distance) {
		nearest->best = name;
		nearest->distance = distance;
	}
}

static bool is_close(const struct nearest *nearest)
{
	return nearest->best.p && nearest->distance <= 1 + nearest->typed.n / 3;
}

int nearest_hint(struct error *err, struct span typed, const char *const *names)
{
	struct nearest nearest = { .typed = typed };
	struct buf all = { 0 };
	size_t count = 0;

	for (; names[count]; count++) {
		nearest_offer(&nearest, span_of(names[count]));
		buf_join(&all, ", ", span_of(names[count]));
	}
	if (is_close(&nearest))
		error_hint(err, "Did you mean '%.*s'?", SPAN_ARG(nearest.best));
	else if (count <= MOST_LISTED)
		error_hint(err, "Choose from: %.*s.", SPAN_ARG(buf_span(&all)));
	else
		error_hint(err, "The nearest known name is '%.*s'.", SPAN_ARG(nearest.best));
	buf_release(&all);
	return -1;
}
