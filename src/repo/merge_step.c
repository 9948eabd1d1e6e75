#include "merge_step.h"

/* Both sides have a regular file. 1 if its mode and content merge cleanly, 0 if not, or -1. */
static int merge_regular(struct merge_step *step, const struct version *sides,
			 struct version *merged)
{
	struct version contents[SIDES] = { { 0 } };
	const struct version *obvious;
	bool modes_merge = sides[BASE].mode == sides[OURS].mode ||
			   sides[BASE].mode == sides[THEIRS].mode ||
			   sides[OURS].mode == sides[THEIRS].mode;
	int clean = 1;

	for (enum side side = BASE; side < SIDES; side++)
		if (version_is_file(&sides[side]))
			contents[side] = (struct version){ MODE_FILE, sides[side].id };
	merged->mode = sides[BASE].mode == sides[OURS].mode ? sides[THEIRS].mode : sides[OURS].mode;
	obvious = obvious_version(contents);
	merged->id = obvious ? obvious->id : sides[OURS].id;
	if (!obvious)
		clean = merge_content(step, contents, &merged->id);
	return modes_merge || clean < 0 ? clean : 0;
}

/* Whether the merge of two regular files can go on without knowing their contents. */
static bool leaves_unread(const struct merge_step *step, const struct version *sides)
{
	return version_is_file(&sides[OURS]) && version_is_file(&sides[THEIRS]) &&
	       (step->makes_base || step->remerge->effort == MERGE_TREES_ONLY);
}

static int merge_file(struct merge_step *step, const struct version *given, struct version *merged)
{
	struct version sides[SIDES] = { given[BASE], given[OURS], given[THEIRS] };
	const struct version *obvious;
	int clean = 0;

	for (enum side side = BASE; side < SIDES && !leaves_unread(step, sides); side++)
		if (merge_catch_up(step->remerge, &sides[side]) < 0)
			return -1;
	obvious = obvious_version(sides);
	if (obvious) {
		*merged = *obvious;
		return 0;
	}
	if (!sides[BASE].mode || !sides[OURS].mode || !sides[THEIRS].mode)
		step->remerge->may_have_renames = true;
	/* Links and submodules have no content to merge, and a base keeps the old version. */
	*merged = sides[BASE];
	if (version_is_file(&sides[OURS]) && version_is_file(&sides[THEIRS]))
		clean = merge_regular(step, sides, merged);
	if (clean == 0)
		merge_step_conflict(step, buf_span(&step->remerge->pass.path));
	return clean < 0 ? -1 : 0;
}

/* A directory of the result, as it is written. */
struct directory {
	struct buf content;
	struct map new_files; /* The names of files that only one side has. */
};

static void add_entry(struct directory *directory, struct span name, const struct version *version)
{
	char digits[sizeof("160000 ")], *end = digits + sizeof(digits), *first = end;

	*--first = ' ';
	for (unsigned bits = version->mode; bits; bits >>= 3)
		*--first = (char)('0' + (bits & 7));
	buf_add(&directory->content, span_between(first, end));
	buf_add(&directory->content, name);
	buf_putc(&directory->content, '\0');
	buf_add(&directory->content, oid_bytes(&version->id));
}

/* One side may have a file where the other has a directory, which git sorts after it. */
static void check_for_clash(struct merge_step *step, struct directory *directory,
			    const struct tree_row *row)
{
	struct span path = buf_span(&step->remerge->pass.path);

	if (row->sides[OURS].mode && row->sides[THEIRS].mode)
		return;
	if (!row->is_tree) {
		map_put(&directory->new_files, row->name);
	} else if (map_find(&directory->new_files, row->name)) {
		merge_step_conflict(step, span_take(path, path.n - 1));
		merge_step_conflict(step, path);
	}
}

static int merge_directory(struct merge_step *step, const struct version *sides,
			   struct version *merged);

static int merge_row(struct merge_step *step, struct directory *directory,
		     const struct tree_row *row)
{
	struct version merged;
	const struct version *sides = row->sides;
	const struct map_entry *renamed =
		map_find(&step->renamed, buf_span(&step->remerge->pass.path));

	if (renamed && renamed->value)
		sides = renamed->value;
	if (!renamed && obvious_version(sides))
		merged = *obvious_version(sides);
	else if ((row->is_tree ? merge_directory : merge_file)(step, sides, &merged) < 0)
		return -1;
	if (merged.mode) {
		check_for_clash(step, directory, row);
		add_entry(directory, row->name, &merged);
	}
	return 0;
}

static int merge_rows(struct merge_step *step, struct span *rest, struct directory *directory)
{
	struct tree_pass *pass = &step->remerge->pass;

	for (;;) {
		struct tree_row row;
		int status = tree_next_difference(pass, rest, SIDES, &row);

		buf_add(&directory->content, row.same);
		if (status <= 0)
			return status;
		status = tree_pass_enter(pass, &row);
		if (status == 0)
			status = merge_row(step, directory, &row);
		tree_pass_leave(pass, &row);
		if (status < 0)
			return -1;
	}
}

static int merge_directory(struct merge_step *step, const struct version *sides,
			   struct version *merged)
{
	struct tree_pass *pass = &step->remerge->pass;
	struct directory directory = { .new_files.arena = &pass->arena };
	struct span rest[SIDES];
	int status;

	for (enum side side = BASE; side < SIDES; side++)
		if (tree_pass_read(pass, &sides[side], &rest[side]) < 0)
			return -1;
	*merged = (struct version){ 0 };
	status = merge_rows(step, rest, &directory);
	if (status == 0 && directory.content.n) {
		*merged = version_of_tree(tree_pass_unused_id(pass));
		status = tree_pass_keep(pass, &merged->id, buf_span(&directory.content));
	}
	buf_release(&directory.content);
	return status;
}

int merge_step_run(struct merge_step *step, struct version *merged)
{
	const struct version *obvious = obvious_version(step->trees);

	if (obvious) {
		*merged = *obvious;
		return 0;
	}
	step->renamed = (struct map){ .arena = &step->remerge->pass.arena };
	if (step->remerge->is_thorough && merge_follow_renames(step) < 0)
		return -1;
	return merge_directory(step, step->trees, merged);
}
