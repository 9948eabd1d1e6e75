#include "commitgate/rules/finding.h"

const char *const severity_names[] = { "error", "warning", "off", NULL };

struct finding *finding_new(struct arena *arena, struct finding model)
{
	struct finding *finding = ARENA_NEW(arena, struct finding);

	*finding = model;
	return finding;
}

const struct excuse *excuse_new(struct arena *arena, enum finding_state state, const char *reason)
{
	struct excuse *excuse = ARENA_NEW(arena, struct excuse);

	*excuse = (struct excuse){ .state = state, .reason = reason };
	return excuse;
}

void findings_append(struct finding **list, struct finding *more)
{
	while (*list)
		list = &(*list)->next;
	*list = more;
}
