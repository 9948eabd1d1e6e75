/*
 * Whether a request's ref is what a squash was made from. Its number may be another repository's,
 * where history was imported, or an issue's.
 */
#include "commitgate/base/date.h"
#include "steps.h"

enum {
	/* A request's ref stops moving when it is merged, but clocks are not exact. */
	LATEST_HEAD = DAY,
	EARLIEST_HEAD = -30 * DAY,
};

struct comparison {
	struct dco *dco;
	struct arena scratch;
	struct tree_cache trees;
	struct path_list paths;
};

static int list_paths(struct comparison *comparison, const struct oid *id)
{
	struct reader *reader = repo_reader(comparison->dco->repo);
	struct commit_header header;
	struct object object;
	int status;

	comparison->paths.n = 0;
	if (reader_require_commit(reader, id, &object, &header, comparison->dco->err) < 0)
		return -1;
	status = tree_changed_paths(reader, &comparison->trees, &header, NULL, &comparison->scratch,
				    &comparison->paths, comparison->dco->err);
	object_release(&object);
	return status;
}

/* Half is enough, since the base may have renamed files meanwhile. */
static int covers_paths(struct comparison *comparison, const struct verdict *squash,
			const struct request_commits *commits, bool is_recent)
{
	struct map wanted = { .arena = &comparison->scratch };
	size_t covered = 0;

	if (list_paths(comparison, &squash->id) < 0)
		return -1;
	if (!comparison->paths.n)
		return is_recent;
	VEC_EACH(path, comparison->paths)
		map_put(&wanted, *path);
	for (size_t i = 0; i < commits->n && 2 * covered < wanted.n; i++) {
		if (commits->at[i]->parent_count > 1)
			continue;
		if (list_paths(comparison, &commits->at[i]->id) < 0)
			return -1;
		VEC_EACH(path, comparison->paths) {
			struct map_entry *entry = map_find(&wanted, *path);

			if (entry && !entry->count++)
				covered++;
		}
	}
	return 2 * covered >= wanted.n;
}

static bool shares_author(struct comparison *comparison, const struct verdict *squash,
			  const struct request_commits *commits)
{
	VEC_EACH(node, *commits) {
		struct identity author = verdict_at(*node)->author->mapped;

		if (span_equal_nocase(author.email, squash->author->mapped.email) ||
		    identity_shares_name(&comparison->scratch, author, squash->author->mapped))
			return true;
	}
	return false;
}

/* Names and dates can vouch for a ref, which is quick. Only the files can rule one out. */
int request_is_plausible(struct dco *dco, const struct verdict *squash,
			 const struct request_commits *commits)
{
	struct comparison comparison = { .dco = dco };
	int64_t head = commits->at[0]->time;
	bool is_recent = head - LATEST_HEAD <= squash->time && head - squash->time >= EARLIEST_HEAD;
	int plausible;

	if (!commits->has_base)
		return 0;
	if (is_recent && squash->detail->requests.tie == REQUEST_SQUASHED &&
	    shares_author(&comparison, squash, commits))
		plausible = 1;
	else
		plausible = covers_paths(&comparison, squash, commits, is_recent);
	VEC_RELEASE(comparison.paths);
	tree_cache_release(&comparison.trees);
	arena_release(&comparison.scratch);
	return plausible;
}
