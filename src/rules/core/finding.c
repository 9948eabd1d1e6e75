#include "commitgate/rules/finding.h"

const char *const severity_names[] = { "error", "warning", "off", NULL };

struct finding *finding_new(struct arena *arena, struct finding model)
{
	struct finding *finding = ARENA_NEW(arena, struct finding);

	*finding = model;
	return finding;
}

void findings_append(struct finding **list, struct finding *more)
{
	while (*list)
		list = &(*list)->next;
	*list = more;
}
