/* Merging the lines of a file that both sides changed. libgit2 does the merging. */
#include "commitgate/base/utf8.h"
#include "merge_step.h"
#include "private.h"

struct content_merge {
	struct merge_step *step;
	git_merge_file_input inputs[SIDES];
};

/* Returns 1 if the merge is clean, 0 if the result holds conflict markers, or -1. */
static int merge_lines(const struct content_merge *merge, git_merge_file_favor_t favor,
		       unsigned flags, struct oid *merged)
{
	git_merge_file_options options = { .version = GIT_MERGE_FILE_OPTIONS_VERSION,
					   .favor = favor,
					   .flags = flags };
	struct tree_pass *pass = &merge->step->remerge->pass;
	git_merge_file_result result;
	struct span text;
	int clean;

	if (git_merge_file(&result, &merge->inputs[BASE], &merge->inputs[OURS],
			   &merge->inputs[THEIRS], &options) < 0)
		return error_set(pass->err, "unreadable-object", "cannot merge %.*s: %s",
				 BRIEF(buf_span(&pass->path)), libgit2_error());
	text = (struct span){ result.ptr, result.len };
	clean = result.automergeable != 0;
	*merged = tree_object_id(pass->id_size, OBJECT_BLOB, text);
	if (!merge->step->is_last && tree_pass_keep(pass, merged, text) < 0)
		clean = -1;
	git_merge_file_result_free(&result);
	return clean;
}

/* Tries another way to merge, which counts only if it gives what the commit has. */
static int try_again(const struct content_merge *merge, git_merge_file_favor_t favor,
		     unsigned flags, const struct oid *recorded, struct oid *merged)
{
	struct oid other;
	int clean = merge_lines(merge, favor, flags, &other);

	if (clean > 0 && oid_equal(&other, recorded))
		*merged = other;
	return clean;
}

/* The plain merge conflicts, or is not what the commit has. Git may have merged in another way. */
static int reconsider(const struct content_merge *merge, int clean, struct oid *merged)
{
	struct remerge *remerge = merge->step->remerge;
	struct span path = buf_span(&remerge->pass.path), name;
	struct version recorded = remerge->recorded;
	int driver;

	while (span_next(&path, '/', &name))
		if (tree_pass_descend(&remerge->pass, &recorded, name) < 0)
			return -1;
	if (oid_equal(merged, &recorded.id))
		return clean;
	driver = merge_driver(merge->step);
	if (driver < 0 || driver == DRIVER_OTHER)
		return driver < 0 ? -1 : 0;
	/* Git compares lines by histogram, which libgit2 does not offer. Patience is nearest. */
	if (clean)
		return try_again(merge, GIT_MERGE_FILE_FAVOR_NORMAL, GIT_MERGE_FILE_DIFF_PATIENCE,
				 &recorded.id, merged);
	if (driver == DRIVER_UNION &&
	    try_again(merge, GIT_MERGE_FILE_FAVOR_UNION, 0, &recorded.id, merged) < 0)
		return -1;
	return oid_equal(merged, &recorded.id);
}

static int merge_texts(const struct content_merge *merge, struct oid *merged)
{
	int clean = merge_lines(merge, GIT_MERGE_FILE_FAVOR_NORMAL, 0, merged);

	if (clean < 0 || merge->step->makes_base || (clean && !merge->step->remerge->is_thorough))
		return clean;
	return reconsider(merge, clean, merged);
}

int merge_content(struct merge_step *step, const struct version *sides, struct oid *merged)
{
	struct content_merge merge = { .step = step };
	struct object blobs[SIDES] = { { 0 } };
	bool is_binary = false;
	int status = 0;

	if (step->remerge->effort == MERGE_TREES_ONLY && !step->makes_base)
		return 0;
	for (enum side side = BASE; side < SIDES && status == 0 && !is_binary; side++) {
		status = tree_pass_read_blob(&step->remerge->pass, &sides[side], &blobs[side]);
		is_binary = blob_is_binary(blobs[side].data);
		merge.inputs[side] = (git_merge_file_input){
			.version = GIT_MERGE_FILE_INPUT_VERSION,
			.ptr = blobs[side].data.n ? blobs[side].data.p : "",
			.size = blobs[side].data.n,
		};
	}
	if (status == 0 && !is_binary)
		status = merge_texts(&merge, merged);
	else if (step->makes_base && sides[BASE].mode)
		*merged = sides[BASE].id;
	for (enum side side = BASE; side < SIDES; side++)
		object_release(&blobs[side]);
	return status;
}
