#include "commitgate/repo/history.h"

#include "commitgate/base/file.h"
#include "commitgate/repo/walk.h"

struct reading {
	struct arena *arena;
	size_t left;
};

static int keep_commit(void *context, const struct walk_visit *visit, void **result,
		       struct error *err)
{
	struct arena *arena = ((struct reading *)context)->arena;
	struct read_commit *kept = ARENA_NEW(arena, struct read_commit);
	struct span object = arena_copy(arena, visit->object->data);
	struct commit_header header;

	if (visit->object->size > COMMIT_SIZE_LIMIT)
		return file_too_large(oid_hex(visit->id).text, COMMIT_SIZE_LIMIT, err);
	kept->id = *visit->id;
	commit_header_parse(&header, object);
	commit_parse(&kept->commit, arena, object, &header);
	*result = kept;
	return 0;
}

static bool has_enough(void *context, const struct oid *commit)
{
	(void)commit;
	return ((struct reading *)context)->left-- == 0;
}

int history_read(struct history *history, struct arena *arena, struct repo *repo,
		 const struct range *range, size_t limit, struct error *err)
{
	struct reading reading = { .arena = arena, .left = limit };
	struct walk_plan plan = { .visit = keep_commit,
				  .stop = limit ? has_enough : NULL,
				  .context = &reading };
	struct walk walk;
	int status = walk_run(&walk, repo, range, &plan, err);

	*history =
		(struct history){ .at = ARENA_ARRAY(arena, struct read_commit *, walk.commits.n) };
	for (size_t i = 0; !status && i < walk.commits.n; i++)
		history->at[history->n++] = walk.commits.at[i]->result;
	walk_release(&walk);
	return status;
}
