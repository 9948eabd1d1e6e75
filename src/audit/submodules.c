/* The commits that a superproject's range brings in through its pins. */
#include "commitgate/base/path.h"
#include "commitgate/inputs/submodule.h"
#include "commitgate/repo/contents.h"
#include "member.h"

struct search {
	struct member *parent;
	struct run *run;
	struct arena *arena;
	struct pins before; /* At every base. */
	struct map by_path; /* To each `move`, in the order of paths. */
	struct error *err;
};

/* Where one submodule ends up. There is more than one pin only if the range has several tips. */
struct move {
	const struct oid *tip; /* Of the superproject. */
	struct oid_list pins;
};

static void release_move(void *move)
{
	VEC_RELEASE(((struct move *)move)->pins);
}

/* A date cuts a range at commits that no revision names. */
static int find_pins_before(struct search *search)
{
	const struct range *range = &search->run->selection.range;
	struct oid_list bases = { 0 };
	int status = 0;

	oid_list_extend(&bases, &range->exclude);
	VEC_EACH(node, search->run->outcome.walk.commits)
		for (size_t i = 0; range->since && i < (*node)->parent_count; i++)
			if ((!i || !range->first_parent) && !walk_includes((*node)->parents[i]))
				VEC_PUSH(bases, (*node)->parents[i]->id);
	oid_list_unique(&bases);
	for (size_t i = 0; !status && i < bases.n; i++)
		status = contents_pins(repo_reader(search->run->repo), &bases.at[i],
				       &search->run->arena, &search->before, search->err);
	VEC_RELEASE(bases);
	return status;
}

static int find_moves(struct search *search, const struct oid *tip)
{
	struct arena *arena = &search->run->arena;
	struct pins pins = { 0 };
	int status = contents_pins(repo_reader(search->run->repo), tip, arena, &pins, search->err);

	VEC_EACH(pin, pins) {
		struct map_entry *entry = map_put(&search->by_path, span_of(pin->path));
		struct move *move = entry->value;

		if (!move) {
			entry->value = move = ARENA_NEW(arena, struct move);
			move->tip = tip;
			arena_defer(arena, release_move, move);
		}
		if (!oid_list_has(&move->pins, &pin->commit))
			VEC_PUSH(move->pins, pin->commit);
	}
	VEC_RELEASE(pins);
	return status;
}

/* Whether `pin` is at this path, or at one that is gone, from which the submodule may have come. */
static bool may_precede(const struct search *search, const struct pin *pin, const char *path)
{
	return !strcmp(pin->path, path) || !map_find(&search->by_path, span_of(pin->path));
}

static bool has_moved(const struct search *search, const char *path, const struct move *move)
{
	VEC_EACH(now, move->pins) {
		bool is_old = false;

		VEC_EACH(pin, search->before)
			is_old = is_old ||
				 (oid_equal(&pin->commit, now) && may_precede(search, pin, path));
		if (!is_old)
			return true;
	}
	return false;
}

/* An old pin of this path that the submodule lacks is kept, to fail as an unknown revision. */
static void set_range(struct search *search, struct member *member, struct repo *submodule,
		      const char *path, const struct move *move)
{
	struct oid_list bases = { 0 };
	struct error ignored;
	struct object unused;
	char **next;

	VEC_EACH(pin, search->before)
		if (may_precede(search, pin, path) && !oid_list_has(&bases, &pin->commit) &&
		    (!strcmp(pin->path, path) ||
		     reader_stat(repo_reader(submodule), &pin->commit, &unused, &ignored) > 0))
			VEC_PUSH(bases, pin->commit);
	member->place.revisions = next = ARENA_ARRAY(search->arena, char *, move->pins.n + bases.n);
	member->place.revision_count = move->pins.n + bases.n;
	VEC_EACH(pin, move->pins)
		*next++ = (char *)arena_format(search->arena, "%s", oid_hex(pin).text);
	VEC_EACH(base, bases)
		*next++ = (char *)arena_format(search->arena, "^%s", oid_hex(base).text);
	VEC_RELEASE(bases);
}

static int pass_policy_down(struct search *search, struct member *member)
{
	struct input_files files = search->run->inputs.files;
	const char *name;
	int found;

	files.used = NULL;
	if ((found = input_files_find_policy(&files, &name, search->err)) < 0)
		return -1;
	member->cannot_inherit = found ? files.at_revision : search->parent->cannot_inherit;
	member->inherited = search->parent->inherited;
	if (found && !files.at_revision)
		member->inherited = path_join(search->arena, files.root, name);
	return 0;
}

static struct member *new_member(struct search *search, const char *path, const struct move *move)
{
	struct member *member = ARENA_NEW(search->arena, struct member);
	struct error err;
	struct repo *submodule =
		submodule_open(search->run->repo, move->tip, path, move->pins.at, &err);

	member->is_submodule = true;
	member->listed = search->parent->listed;
	member->place.path = path_join(search->arena, search->parent->place.path, path);
	if (!submodule) {
		struct error *kept = ARENA_NEW(search->arena, struct error);

		*kept = err;
		member->error = kept;
		return member;
	}
	member->place.directory =
		arena_copy(search->arena,
			   span_of(repo_work_tree(submodule) ? repo_work_tree(submodule)
							     : repo_common_dir(submodule)))
			.p;
	set_range(search, member, submodule, path, move);
	repo_free(submodule);
	return member;
}

static int add_members(struct search *search)
{
	struct member **last = &search->parent->first_submodule;
	bool has_named_policy =
		search->run->options->inputs.policies.n && !search->parent->inherited;

	VEC_EACH(tip, search->run->selection.range.include)
		if (find_moves(search, tip) < 0)
			return -1;
	if (search->by_path.n && find_pins_before(search) < 0)
		return -1;
	VEC_EACH(entry, search->by_path) {
		if (!has_moved(search, entry->key.p, entry->value))
			continue;
		*last = new_member(search, entry->key.p, entry->value);
		if (!has_named_policy && pass_policy_down(search, *last) < 0)
			return -1;
		last = &(*last)->next;
	}
	return 0;
}

int submodules_find(struct member *member, struct run *run, struct arena *arena, struct error *err)
{
	struct search search = { .parent = member,
				 .run = run,
				 .arena = arena,
				 .by_path.arena = &run->arena,
				 .err = err };
	/* With no commit since the date, there is no base to compare the pins with. */
	int status = run->selection.range.since && !run->outcome.walk.commits.n
			     ? 0
			     : add_members(&search);

	VEC_RELEASE(search.before);
	return status < 0 ? error_prefix(err, "cannot list the submodules: ") : 0;
}

int submodule_choose_policy(struct member *member, struct run *run, struct run_options *options,
			    struct error *err)
{
	struct input_files files = { .arena = &run->arena,
				     .root = repo_work_tree(run->repo),
				     .repo = run->repo };
	const char *unused;
	int found;

	if (!member->inherited && !member->cannot_inherit)
		return 0;
	files.at_revision = !files.root && repo_ref(run->repo, "HEAD", &files.revision);
	if ((found = input_files_find_policy(&files, &unused, err)))
		return found < 0 ? -1 : 0;
	if (member->cannot_inherit) {
		error_set(err, "usage",
			  "it has no policy, and the superproject's is not checked out");
		return error_hint(err, "Name one for all the repositories with --policy.");
	}
	options->inputs.policies.at = &member->inherited;
	options->inputs.policies.n = 1;
	return 0;
}
