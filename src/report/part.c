#include "commitgate/report/part.h"

#include "formats.h"

static const char *kept(struct arena *arena, const char *text)
{
	return text ? arena_copy(arena, span_of(text)).p : NULL;
}

struct part *report_keep(const struct outcome *outcome, const struct report_plan *plan,
			 struct part_store *store)
{
	struct arena *arena = &store->arena;
	const struct oid_list *tips = &outcome->selection->range.include;
	struct part *part = ARENA_NEW(arena, struct part);
	size_t count = plan ? destination_count(plan) : 0;

	*part = (struct part){
		.repository = { .name = kept(arena, outcome->repository.name),
				.url = kept(arena, outcome->repository.url),
				.branch = kept(arena, outcome->repository.branch),
				.path = kept(arena, outcome->repository.path) },
		.range = kept(arena, outcome->selection->description),
		.tips.at = ARENA_ARRAY(arena, struct oid, tips->n),
		.result = outcome->result,
		.summary = outcome->summary,
		.pieces = plan ? ARENA_ARRAY(arena, struct piece *, count) : NULL,
	};
	VEC_EACH(tip, *tips)
		part->tips.at[part->tips.n++] = *tip;
	if (outcome->result == RESULT_ERROR) {
		part->error_code = outcome->error.code;
		part->error = kept(arena, outcome->error.message);
		part->hint = kept(arena, outcome->error.hint);
	}
	for (size_t i = 0; i < count; i++) {
		struct destination to = destination_at(plan, i);

		part->pieces[i] = report_pieces(outcome, to.format, &to.options, store);
	}
	return part;
}
