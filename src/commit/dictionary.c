#include "commitgate/commit/dictionary.h"

static bool is_in_line(char c)
{
	return c != '\n' && c != '\r';
}

bool dictionary_next(struct span *text, struct misspelling *entry)
{
	struct span line;
	const char *arrow;

	do {
		if (!text->n)
			return false;
		line = span_while(*text, is_in_line);
		*text = span_skip(*text, line.n + 1);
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
	span_eat_end(&entry->right, SPAN(","));
	return true;
}
