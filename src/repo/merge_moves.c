/* What one side's renames, of files and of whole directories, mean for the other side's changes. */
#include "merge_rename.h"

/* All that one side changed. */
struct side_changes {
	enum side side;
	struct changes list;
	struct map by_path;
	/* From each directory that it removed, and that the other side added to, to a map that
	 * counts the files that went to each other directory. */
	struct map destinations;
};

static void collect(void *context, struct span path, const struct version *old,
		    const struct version *new)
{
	struct side_changes *changes = context;
	struct change *change = ARENA_NEW(changes->by_path.arena, struct change);
	struct map_entry *entry = map_put(&changes->by_path, path);

	*change = (struct change){ .path = entry->key, .old = *old, .new = *new };
	entry->value = change;
	VEC_PUSH(changes->list, change);
}

/* The directory that holds a file or a directory, with its slash. The top one is empty. */
static struct span directory_of(struct span path)
{
	struct span name = path_last_name(span_take(path, path.n - 1));

	return span_between(path.p, name.p);
}

static bool is_added_file(const struct change *change)
{
	return !change->old.mode && change->new.mode != MODE_TREE;
}

static bool is_deleted_file(const struct change *change)
{
	return !change->new.mode && change->old.mode != MODE_TREE;
}

static bool has_removed(const struct side_changes *changes, struct span directory)
{
	const struct change *change = map_get(&changes->by_path, directory);

	return change && !change->new.mode;
}

/* Git follows a directory only if a file was added right in it, or in one that was above it. */
static bool is_followed(const struct side_changes *changes, struct span directory)
{
	for (; directory.n; directory = directory_of(directory))
		if (map_find(&changes->destinations, directory))
			return true;
	return false;
}

static int find_renames(struct merge_step *step, struct side_changes *changes,
			const struct side_changes *other)
{
	bool any_matters = false;

	VEC_EACH(change, other->list)
		if (!step->makes_base && is_added_file(*change) &&
		    has_removed(changes, directory_of((*change)->path)))
			map_put(&changes->destinations, directory_of((*change)->path));
	VEC_EACH(each, changes->list) {
		struct change *change = *each;

		change->matters = is_deleted_file(change) &&
				  (map_find(&other->by_path, change->path) ||
				   is_followed(changes, directory_of(change->path)));
		any_matters |= change->matters;
	}
	if (!any_matters)
		return 0;
	if (step->remerge->effort == MERGE_EXACT || step->makes_base || changes->destinations.n) {
		if (renames_find(&step->remerge->pass, &changes->list) < 0)
			return -1;
		return step->makes_base ? 0 : renames_choose_copies(step->remerge, &changes->list);
	}
	/* With the files unread, each new one may be where a deleted one went. */
	VEC_EACH(change, changes->list)
		if (is_added_file(*change) || (*change)->matters)
			merge_step_conflict(step, (*change)->path);
	return 0;
}

/* Makes the step merge these versions at `path`, in place of those that the trees have there. */
static void merge_at(struct merge_step *step, struct span path, const struct version *sides)
{
	struct version *kept = ARENA_ARRAY(step->renamed.arena, struct version, SIDES);

	for (enum side side = BASE; sides && side < SIDES; side++)
		kept[side] = sides[side];
	map_put(&step->renamed, path)->value = kept;
	for (path = directory_of(path); path.n; path = directory_of(path))
		map_put(&step->renamed, path);
}

static void follow_file(struct merge_step *step, const struct change *source, enum side side,
			const struct side_changes *other)
{
	const struct change *target = source->pair;
	const struct change *edited = map_get(&other->by_path, source->path);
	const struct change *occupied = map_get(&other->by_path, target->path);
	struct version sides[SIDES] = { [BASE] = source->old };

	if (!edited)
		return;
	merge_at(step, source->path, NULL);
	sides[side] = target->new;
	if (edited->new.mode && !occupied) {
		sides[other->side] = edited->new;
		merge_at(step, target->path, sides);
	} else if (occupied && edited->pair == occupied) {
		sides[other->side] = occupied->new;
		merge_at(step, target->path, sides);
	} else {
		/* The other side deleted the file, renamed it too, or took the new name. */
		merge_step_conflict(step, target->path);
		if (!edited->pair)
			return;
		merge_step_conflict(step, source->path);
		sides[other->side] = edited->pair->new;
		if (!occupied)
			merge_at(step, target->path, sides);
	}
}

/* A rename of a/b/c/f to x/c/f counts for a/b/c to x/c, and for a/b to x. */
static void count_destinations(struct side_changes *changes, const struct change *source)
{
	struct span from = directory_of(source->path), to = directory_of(source->pair->path);
	struct arena *arena = changes->destinations.arena;

	while (has_removed(changes, from)) {
		struct map_entry *entry = map_find(&changes->destinations, from);

		if (entry && !entry->value) {
			struct map *counts = entry->value = ARENA_NEW(arena, struct map);

			counts->arena = arena;
		}
		if (entry)
			map_put(entry->value, to)->count++;
		if (!to.n || !span_equal(span_skip(from, directory_of(from).n),
					 span_skip(to, directory_of(to).n)))
			break;
		from = directory_of(from);
		to = directory_of(to);
	}
}

/*
 * Git moves a file that was added to a renamed directory, and asks the user whether that is right.
 * So both places are conflicts, and where the directory was split evenly, each of its parts. It
 * moves nothing to a directory that the file's own side renamed.
 */
static void follow_directory(struct merge_step *step, struct span path,
			     const struct side_changes *adding, const struct side_changes *renaming)
{
	struct span from = directory_of(path);
	const struct map *counts = NULL;
	size_t most = 0;

	while (from.n && !(counts = map_get(&renaming->destinations, from)))
		from = directory_of(from);
	if (!counts)
		return;
	VEC_EACH(to, *counts)
		most = to->count > most ? to->count : most;
	VEC_EACH(to, *counts) {
		if (to->count < most || map_get(&adding->destinations, to->key))
			continue;
		merge_step_conflict(step, path);
		merge_step_conflict(
			step, span_of(arena_format(counts->arena, "%.*s%.*s", SPAN_ARG(to->key),
						   SPAN_ARG(span_skip(path, from.n)))));
	}
}

static void follow_files(struct merge_step *step, struct side_changes *changes,
			 const struct side_changes *other)
{
	VEC_EACH(change, changes->list) {
		if (!(*change)->matters || !(*change)->pair)
			continue;
		follow_file(step, *change, changes->side, other);
		count_destinations(changes, *change);
	}
}

static void follow_directories(struct merge_step *step, const struct side_changes *changes,
			       const struct side_changes *other)
{
	VEC_EACH(change, other->list)
		if (is_added_file(*change))
			follow_directory(step, (*change)->path, other, changes);
}

static int list_changes(struct merge_step *step, enum side side, struct side_changes *changes)
{
	struct tree_pass *pass = &step->remerge->pass;

	changes->side = side;
	changes->by_path.arena = changes->destinations.arena = &pass->arena;
	return tree_pass_compare(pass, &step->trees[BASE], &step->trees[side], collect, changes);
}

int merge_follow_renames(struct merge_step *step)
{
	struct side_changes ours = { 0 }, theirs = { 0 };
	bool failed =
		list_changes(step, OURS, &ours) < 0 || list_changes(step, THEIRS, &theirs) < 0 ||
		find_renames(step, &ours, &theirs) < 0 || find_renames(step, &theirs, &ours) < 0;

	if (!failed) {
		follow_files(step, &ours, &theirs);
		follow_files(step, &theirs, &ours);
		follow_directories(step, &ours, &theirs);
		follow_directories(step, &theirs, &ours);
	}
	VEC_RELEASE(ours.list);
	VEC_RELEASE(theirs.list);
	return failed ? -1 : 0;
}
