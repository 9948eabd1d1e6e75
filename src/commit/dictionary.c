#include "commitgate/commit/dictionary.h"

bool dictionary_next(struct span *text, struct misspelling *entry)
{
	struct span line;
	const char *arrow;

	do {
		if (!span_next_line(text, &line))
			return false;
		line = span_trim(span_without_bom(line));
	} while (!line.n || line.p[0] == '#');
	arrow = span_find(line, SPAN("->"));
	if (!arrow)
		arrow = span_find(line, SPAN("||"));
	*entry = (struct misspelling){ .wrong = line };
	if (!arrow || arrow == line.p)
		return true;
	entry->wrong = span_trim(span_between(line.p, arrow));
	entry->right = span_trim(span_between(arrow + 2, span_end(line)));
	if (span_ends(entry->right, SPAN(",")))
		entry->right.n--;
	return true;
}
