#include "commitgate/rules/option.h"

#include "commitgate/base/nearest.h"

const struct item *items_find(const struct items *items, struct span folded)
{
	VEC_EACH(item, *items)
		if (!item->regex && span_equal(item->folded, folded))
			return item;
	return NULL;
}

int items_search(const struct items *items, struct span subject, struct span *match,
		 struct error *err)
{
	VEC_EACH(item, *items) {
		int found = item->regex ? regex_search(item->regex, subject, match, err) : 0;

		if (found)
			return found;
	}
	return 0;
}

const char *items_format(struct arena *arena, const struct items *items)
{
	enum {
		MOST_SHOWN = 16
	};
	struct buf out = { 0 };

	for (size_t i = 0; i < items->n && i < MOST_SHOWN; i++)
		buf_join(&out, ", ", items->at[i].text);
	if (items->n > MOST_SHOWN)
		buf_format(&out, " and %zu more", items->n - MOST_SHOWN);
	return buf_finish(&out, arena).p;
}

struct span items_nearest(const struct items *items, struct span typed)
{
	struct nearest nearest = { .typed = typed };

	VEC_EACH(item, *items)
		if (!item->regex)
			nearest_offer(&nearest, item->text);
	return nearest.best;
}
