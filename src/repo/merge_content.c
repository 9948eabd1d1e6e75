/* Merging the lines of a file that both sides changed. libgit2 does the merging. */
#include "commitgate/base/utf8.h"
#include "libgit2.h"
#include "merge_apart.h"

struct content_merge {
	struct merge_step *step;
	struct span texts[SIDES];
	struct version recorded; /* What the commit has at this path. */
};

static int store(const struct content_merge *merge, struct span text, struct oid *merged)
{
	struct tree_pass *pass = &merge->step->remerge->pass;
	const struct span *recorded = tree_pass_peek(pass, &merge->recorded.id, OBJECT_BLOB);

	if (recorded && span_equal(*recorded, text))
		*merged = merge->recorded.id;
	else
		*merged = object_id_of(pass->id_size, OBJECT_BLOB, text);
	return merge->step->is_last ? 0 : tree_pass_keep(pass, merged, text);
}

/* This and the next return 1 if the merge is clean, 0 if not, or -1. */
static int merge_quickly(const struct content_merge *merge, struct oid *merged)
{
	struct buf text = { 0 };
	int clean = merge_apart(merge->texts, &text);

	if (clean && store(merge, buf_span(&text), merged) < 0)
		clean = -1;
	buf_release(&text);
	return clean;
}

static int merge_lines(const struct content_merge *merge, git_merge_file_favor_t favor,
		       unsigned flags, struct oid *merged)
{
	git_merge_file_options options = { .version = GIT_MERGE_FILE_OPTIONS_VERSION,
					   .favor = favor,
					   .flags = flags };
	struct tree_pass *pass = &merge->step->remerge->pass;
	git_merge_file_input inputs[SIDES];
	git_merge_file_result result;
	int clean;

	for (enum side side = BASE; side < SIDES; side++)
		inputs[side] = (git_merge_file_input){
			.version = GIT_MERGE_FILE_INPUT_VERSION,
			.ptr = merge->texts[side].n ? merge->texts[side].p : "",
			.size = merge->texts[side].n,
		};
	libgit2_start();
	if (git_merge_file(&result, &inputs[BASE], &inputs[OURS], &inputs[THEIRS], &options) < 0)
		return error_set(pass->err, "unreadable-object", "cannot merge %.*s: %s",
				 BRIEF(buf_span(&pass->path)), libgit2_error());
	clean = result.automergeable != 0;
	if (store(merge, (struct span){ result.ptr, result.len }, merged) < 0)
		clean = -1;
	git_merge_file_result_free(&result);
	return clean;
}

/* Tries another way to merge, which counts only if it gives what the commit has. */
static int try_again(const struct content_merge *merge, git_merge_file_favor_t favor,
		     unsigned flags, struct oid *merged)
{
	struct oid other;
	int clean = merge_lines(merge, favor, flags, &other);

	if (clean > 0 && oid_equal(&other, &merge->recorded.id))
		*merged = other;
	return clean;
}

/* The plain merge is not what the commit has. Git may have merged in another way. */
static int reconsider(const struct content_merge *merge, int clean, struct oid *merged)
{
	int driver = merge_driver(merge->step);

	if (driver < 0 || driver == DRIVER_OTHER)
		return driver < 0 ? -1 : 0;
	/* Git compares lines by histogram, which libgit2 does not offer. Patience is nearest. */
	if (clean)
		return try_again(merge, GIT_MERGE_FILE_FAVOR_NORMAL, GIT_MERGE_FILE_DIFF_PATIENCE,
				 merged);
	if (driver == DRIVER_UNION && try_again(merge, GIT_MERGE_FILE_FAVOR_UNION, 0, merged) < 0)
		return -1;
	return oid_equal(merged, &merge->recorded.id);
}

/* A quick merge never shows an own change. Whatever looks like one is merged again, thoroughly. */
static int merge_texts(struct content_merge *merge, struct oid *merged)
{
	const struct merge_step *step = merge->step;
	bool is_thorough = step->remerge->is_thorough;
	int clean = 0;

	if (!step->makes_base &&
	    remerge_recorded_at(step->remerge, buf_span(&step->remerge->pass.path),
				&merge->recorded) < 0)
		return -1;
	if (!is_thorough || step->is_last)
		clean = merge_quickly(merge, merged);
	if (clean < 0 || (clean && (!is_thorough || oid_equal(merged, &merge->recorded.id))))
		return clean;
	clean = merge_lines(merge, GIT_MERGE_FILE_FAVOR_NORMAL, 0, merged);
	if (clean < 0 || step->makes_base || (clean && !is_thorough) ||
	    oid_equal(merged, &merge->recorded.id))
		return clean;
	return reconsider(merge, clean, merged);
}

/* Returns 1 if all can be read as text, 0 if one is binary, whatever the others are, or -1. */
static int read_texts(struct tree_pass *pass, const struct version *sides, struct blob *blobs)
{
	int status = 1;

	for (enum side side = BASE; side < SIDES; side++) {
		if (tree_pass_read_blob(pass, &sides[side], &blobs[side]) < 0)
			status = -1;
		else if (blob_is_binary(blobs[side].content))
			return 0;
	}
	return status;
}

static int merge_blobs(struct merge_step *step, const struct version *sides, struct oid *merged)
{
	struct content_merge merge = { .step = step };
	struct blob blobs[SIDES] = { 0 };
	int status = read_texts(&step->remerge->pass, sides, blobs);

	/* A file that git would not merge as text is a conflict even if it cannot be read. */
	if (status < 0 && !step->makes_base && merge_driver(step) == DRIVER_OTHER)
		status = 0;
	for (enum side side = BASE; side < SIDES; side++)
		merge.texts[side] = blobs[side].content;
	if (status > 0)
		status = merge_texts(&merge, merged);
	else if (step->makes_base && sides[BASE].mode)
		*merged = sides[BASE].id;
	for (enum side side = BASE; side < SIDES; side++)
		object_release(&blobs[side].uncached);
	return status;
}

/* Of the files that are merged for a base, few are ever needed. */
struct put_off {
	struct version sides[SIDES];
	struct oid merged; /* Its size is 0 until then. */
};

int merge_content(struct merge_step *step, const struct version *sides, struct oid *merged)
{
	struct remerge *remerge = step->remerge;
	struct put_off *put_off;

	if (!step->makes_base)
		return remerge->effort == MERGE_EXACT ? merge_blobs(step, sides, merged) : 0;
	if (remerge->is_thorough)
		return merge_blobs(step, sides, merged);
	put_off = ARENA_NEW(&remerge->pass.arena, struct put_off);
	memcpy(put_off->sides, sides, sizeof(put_off->sides));
	*merged = tree_pass_unused_id(&remerge->pass);
	map_put(&remerge->put_off, oid_bytes(merged))->value = put_off;
	return 1;
}

int merge_catch_up(struct remerge *remerge, struct version *file)
{
	struct put_off *put_off = map_get(&remerge->put_off, oid_bytes(&file->id));
	struct merge_step step = { .remerge = remerge, .makes_base = true };
	const struct version *obvious;

	if (!put_off)
		return 0;
	if (!put_off->merged.size) {
		for (enum side side = BASE; side < SIDES; side++)
			if (merge_catch_up(remerge, &put_off->sides[side]) < 0)
				return -1;
		obvious = obvious_version(put_off->sides);
		put_off->merged = (obvious ? obvious : &put_off->sides[OURS])->id;
		if (!obvious && merge_blobs(&step, put_off->sides, &put_off->merged) < 0)
			return -1;
	}
	file->id = put_off->merged;
	return 0;
}
