#include "commitgate/rules/file_index.h"

const struct map *rule_index_files(struct rule_run *run, const struct items *files,
				   void (*add)(struct map *index, struct span text,
					       struct arena *scratch))
{
	struct map *memo = rule_memo(run), *index;
	struct map_entry *kept =
		map_put(memo, (struct span){ (const char *)&files->at, sizeof(files->at) });

	if (kept->value)
		return kept->value;
	kept->value = index = ARENA_NEW(memo->arena, struct map);
	index->arena = memo->arena;
	VEC_EACH(file, *files)
		add(index, span_without_bom(file->content), run->scratch);
	return index;
}
