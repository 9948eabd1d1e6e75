#include "conversion.h"

/* commitlint's are in the order in which it looks for them. */
static const char *const usual_names[] = {
	"package.json",
	"package.yaml",
	".commitlintrc",
	".commitlintrc.json",
	".commitlintrc.yaml",
	".commitlintrc.yml",
	".commitlintrc.js",
	".commitlintrc.cjs",
	".commitlintrc.mjs",
	"commitlint.config.js",
	"commitlint.config.cjs",
	"commitlint.config.mjs",
	".commitlintrc.ts",
	".commitlintrc.cts",
	".commitlintrc.mts",
	"commitlint.config.ts",
	"commitlint.config.cts",
	"commitlint.config.mts",
	".gitlint",
	".conform.yaml",
	".github/dco.yml",
};

#define WORKFLOWS ".github/workflows"

struct search {
	struct peer_files *files;
	const char *root;
	struct arena *arena;
	struct error *err;
};

/* A package's file and a workflow are there for other reasons, and count only if they name a peer.
 */
static bool holds_settings(const struct peer_file *file, struct arena *arena)
{
	struct span rest = file->text, line;
	struct error ignored = { 0 };
	json_t *settings;

	if (span_starts(span_of(file->name), SPAN("package.")))
		return span_find(file->text, SPAN("commitlint")) &&
		       peer_recognise(file, &settings, arena, &ignored) == &peer_commitlint;
	if (!span_starts(span_of(file->name), SPAN(WORKFLOWS)))
		return true;
	while (span_next_line(&rest, &line))
		if (span_find(line, SPAN("uses:")) && span_find(line, SPAN(SEMANTIC_ACTION)) &&
		    !span_starts(span_trim(line), SPAN("#")))
			return true;
	return false;
}

static int try_file(struct search *search, const char *name)
{
	struct peer_file file = { .name = name };
	int found = file_read(search->arena, path_join(search->arena, search->root, name),
			      CONVERT_SIZE_LIMIT, &file.text, search->err);

	if (found > 0 && holds_settings(&file, search->arena))
		search->files->at[search->files->n++] = file;
	return found;
}

int convert_find(struct peer_files *files, const char *root, struct arena *arena, struct error *err)
{
	struct search search = { files, root, arena, err };
	struct directory_names workflows = { 0 };

	if (directory_list(arena, path_join(arena, root, WORKFLOWS), &workflows, err) < 0)
		return -1;
	*files = (struct peer_files){ .at = ARENA_ARRAY(arena, struct peer_file,
							COUNT_OF(usual_names) + workflows.n) };
	for (size_t i = 0; i < COUNT_OF(usual_names); i++)
		if (try_file(&search, usual_names[i]) < 0)
			return -1;
	VEC_EACH(name, workflows) {
		bool is_yaml = span_ends(span_of(*name), SPAN(".yml")) ||
			       span_ends(span_of(*name), SPAN(".yaml"));

		if (is_yaml && try_file(&search, path_join(arena, WORKFLOWS, *name)) < 0)
			return -1;
	}
	return 0;
}
