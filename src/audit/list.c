/* The file of --repos: one "PATH [REV...]" a line. */
#include "commitgate/audit/many.h"
#include "commitgate/base/digest.h"
#include "commitgate/base/file.h"

enum {
	LIST_SIZE_LIMIT = 16 * MEBIBYTE
};

/* Takes the next word, which may be in quotes. A '#' that starts one starts a comment. */
static int next_word(struct span *line, struct span *word, struct error *err)
{
	const char *end;

	*line = span_trim_start(*line);
	if (!line->n || line->p[0] == '#')
		return 0;
	if (line->p[0] != '"' && line->p[0] != '\'')
		return span_next_word(line, word);
	if (!(end = span_find_byte(span_skip(*line, 1), line->p[0])))
		return error_set(err, "usage", "a quote is not closed");
	*word = span_between(line->p + 1, end);
	*line = span_between(end + 1, span_end(*line));
	return word->n ? 1 : error_set(err, "usage", "there is nothing between the quotes");
}

static int parse_line(struct listed_repositories *list, struct span line, struct arena *arena,
		      struct error *err)
{
	struct listed_repository listed = { 0 };
	struct span word;
	char **revisions;
	int found = next_word(&line, &word, err);

	if (found <= 0)
		return found;
	listed.path = listed.directory = arena_copy(arena, word).p;
	listed.revisions = revisions = ARENA_ARRAY(arena, char *, line.n / 2 + 1);
	while ((found = next_word(&line, &word, err)) > 0)
		revisions[listed.revision_count++] = (char *)arena_copy(arena, word).p;
	if (!found)
		VEC_PUSH(*list, listed);
	return found;
}

int list_parse(struct listed_repositories *list, struct span text, const char *name,
	       struct arena *arena, struct error *err)
{
	struct span line;
	size_t number = 0;
	char line_end;

	if (span_find_byte(text, '\0'))
		return error_set(err, "usage", "%s holds NUL bytes; save it as UTF-8, not UTF-16",
				 name);
	text = span_without_bom(text);
	line_end = span_find_byte(text, '\n') ? '\n' : '\r';
	while (span_next(&text, line_end, &line)) {
		number++;
		if (parse_line(list, line, arena, err) < 0)
			return error_prefix(err, "%s:%zu: ", name, number);
	}
	if (list->n)
		return 0;
	error_set(err, "usage", "%s lists no repository", name);
	return error_hint(err, "Write one on each line, as in 'server v1.0..v1.1'.");
}

/* If the list lies in a working tree, says whether it is committed there, as for any input. */
static void look_in_git(struct used_file *list, struct arena *arena)
{
	const char *real = path_real(arena, list->name);
	struct used_files used = { 0 };
	struct input_files files = { .arena = arena, .used = &used };
	struct error ignored;
	struct span unused;

	if (!real || os_kind(real) != FILE_REGULAR ||
	    !(files.repo = repo_open(path_directory(arena, real), &ignored)))
		return;
	files.root = repo_work_tree(files.repo);
	if (input_files_read(&files, input_files_name(&files, real), LIST_SIZE_LIMIT, &unused,
			     &ignored) > 0) {
		list->sha256 = used.at[0].sha256;
		list->is_committed = used.at[0].is_committed;
	}
	VEC_RELEASE(used);
	repo_free(files.repo);
}

int list_load(struct listed_repositories *list, const char *path, struct run *sum,
	      struct error *err)
{
	struct used_file file = { .name = path };

	if (file_require(&sum->arena, path, LIST_SIZE_LIMIT, &file.content, err) < 0 ||
	    list_parse(list, file.content, path, &sum->arena, err) < 0)
		return -1;
	file.sha256 = sha256_hex(&sum->arena, file.content);
	look_in_git(&file, &sum->arena);
	VEC_PUSH(sum->inputs.used, file);
	sum->outcome.request.list = path;
	return 0;
}
