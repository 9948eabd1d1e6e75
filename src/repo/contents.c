#include "commitgate/repo/contents.h"

#include "tree_pass.h"

struct survey {
	struct arena *arena;
	struct pins *pins; /* If NULL, the survey ends at the first file. */
	const char *file;
};

static int survey_tree(struct survey *survey, struct tree_pass *pass, const struct version *tree)
{
	struct tree_row row;
	struct span sides[2] = { 0 }; /* Beside an empty tree, every entry is a difference. */
	int status = tree_pass_read(pass, tree, &sides[0]);

	while (status >= 0 && !survey->file &&
	       (status = tree_next_difference(pass, sides, 2, &row)) > 0) {
		const struct version *entry = &row.sides[0];

		status = tree_pass_enter(pass, &row);
		if (!status && row.is_tree)
			status = survey_tree(survey, pass, entry);
		else if (!status && survey->pins && entry->mode == MODE_SUBMODULE)
			VEC_PUSH(*survey->pins,
				 (struct pin){ arena_copy(survey->arena, buf_span(&pass->path)).p,
					       entry->id });
		else if (!status && !survey->pins && version_is_file(entry))
			survey->file = arena_copy(survey->arena, buf_span(&pass->path)).p;
		tree_pass_leave(pass, &row);
	}
	return status < 0 ? -1 : 0;
}

static int survey_commit(struct survey *survey, struct reader *reader, const struct oid *commit,
			 struct error *err)
{
	struct tree_cache cache = { 0 };
	struct tree_pass pass;
	struct tree_stop top;
	int status;

	if (tree_follow(reader, commit, "", &top, err) < 0)
		return -1;
	tree_pass_begin(&pass, reader, &cache, commit->size, err);
	status = survey_tree(survey, &pass, &(struct version){ MODE_TREE, top.id });
	tree_pass_end(&pass);
	tree_cache_release(&cache);
	return status;
}

int contents_pins(struct reader *reader, const struct oid *commit, struct arena *arena,
		  struct pins *pins, struct error *err)
{
	return survey_commit(&(struct survey){ .arena = arena, .pins = pins }, reader, commit, err);
}

const char *contents_any_file(struct reader *reader, const struct oid *commit, struct arena *arena)
{
	struct survey survey = { .arena = arena };
	struct error ignored;

	survey_commit(&survey, reader, commit, &ignored);
	return survey.file;
}
