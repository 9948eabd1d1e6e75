/* The lines of JSON that a program reads and writes. */
#include "commitgate/base/json.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/judge/programs.h"

enum {
	LONGEST_CODE = 64,
	LONGEST_TEXT = 2048,
};

static json_t *person_to_json(struct identity who)
{
	if (!who.name.p)
		return json_null();
	return json_pack("{soso}", "name", json_from_span(who.name), "email",
			 json_from_span(who.email));
}

static json_t *parents_to_json(const struct commit *commit)
{
	json_t *list = json_array();
	struct commit_header header;

	if (commit->object.p && commit_header_parse(&header, commit->object))
		for (size_t i = 0; i < header.parent_count; i++)
			json_array_append_new(list,
					      json_from_span(commit_header_parent(&header, i)));
	return list;
}

static json_t *trailers_to_json(const struct commit *commit, struct arena *scratch)
{
	struct span block = trailers_block(commit->message);
	json_t *list = json_array();
	struct trailer trailer;

	while (trailers_next(&block, &trailer))
		json_array_append_new(
			list, json_pack("{soso}", "key", json_from_span(trailer.key), "value",
					json_from_span(trailer_unfold(scratch, &trailer))));
	return list;
}

static json_t *paths_to_json(const struct paths *paths, struct arena *scratch)
{
	json_t *list;

	if (!paths)
		return json_null();
	list = json_array();
	VEC_EACH(path, *paths)
		json_array_append_new(list, json_from_span(utf8_repair(scratch, *path)));
	return list;
}

static int collect(const char *bytes, size_t size, void *out)
{
	buf_add(out, (struct span){ bytes, size });
	return 0;
}

void program_write_question(struct buf *out, const struct program_question *question,
			    struct span id, struct arena *scratch)
{
	const struct commit *commit = question->commit;
	json_t *line = json_object();

	json_object_set_new(line, "id", id.p ? json_from_span(id) : json_null());
	json_object_set_new(line, "kind", json_string(commit_kind_names[commit->kind]));
	json_object_set_new(line, "parents", parents_to_json(commit));
	json_object_set_new(line, "author", person_to_json(commit->author));
	json_object_set_new(line, "committer", person_to_json(commit->committer));
	json_object_set_new(line, "time", id.p ? json_integer(commit->time) : json_null());
	json_object_set_new(line, "title", json_from_span(commit->title));
	json_object_set_new(line, "message", json_from_span(commit->message));
	json_object_set_new(line, "trailers", trailers_to_json(commit, scratch));
	if (question->program->paths)
		json_object_set_new(line, "paths", paths_to_json(question->paths, scratch));
	/* ASCII reads the same in every locale, and no reader takes U+2028 for a line's end. */
	if (json_dump_callback(line, collect, out, JSON_COMPACT | JSON_ENSURE_ASCII) < 0)
		memory_exhausted();
	buf_putc(out, '\n');
	json_decref(line);
}

static bool is_code_byte(char c)
{
	return ascii_is_alnum(c) || c == '-' || c == '_' || c == '.';
}

static bool is_code(struct span code)
{
	return code.n && code.n <= LONGEST_CODE && span_while(code, is_code_byte).n == code.n;
}

/* NULL for text that is absent or blank. */
static const char *keep_text(struct arena *arena, const char *text)
{
	struct span kept = utf8_take(span_trim(span_of(text)), LONGEST_TEXT);

	return kept.n ? arena_copy(arena, kept).p : NULL;
}

static int bad_answer(const char *problem, struct error *err)
{
	return error_set(err, "program-failed", "%s", problem);
}

static int read_finding(json_t *value, struct arena *arena, struct program_finding *finding,
			struct error *err)
{
	const char *message = NULL, *code = "failed", *fix = NULL, *severity = "error";
	json_error_t problem;
	json_int_t line = 0;

	if (json_unpack_ex(value, &problem, JSON_STRICT, "{sss?ss?ss?ss?I}", "message", &message,
			   "code", &code, "fix", &fix, "severity", &severity, "line", &line) < 0)
		return bad_answer(problem.text, err);
	*finding = (struct program_finding){ .code = keep_text(arena, code),
					     .message = keep_text(arena, message),
					     .fix = keep_text(arena, fix),
					     .line = (unsigned)line,
					     .is_warning = !strcmp(severity, "warning") };
	if (!finding->message)
		return bad_answer("a finding's 'message' is empty", err);
	if (!is_code(span_of(code)))
		return bad_answer("a 'code' takes up to 64 letters, digits, '-', '_' and '.'", err);
	if (!finding->is_warning && strcmp(severity, "error") != 0)
		return bad_answer("a 'severity' is 'error' or 'warning'", err);
	return line < 0 || line > INT32_MAX ? bad_answer("a 'line' counts from 1", err) : 0;
}

static int read_object(json_t *root, struct arena *arena, struct span *id,
		       struct program_answer *answer, struct error *err)
{
	json_t *commit, *findings;
	json_error_t problem;

	if (json_unpack_ex(root, &problem, JSON_STRICT, "{soso}", "id", &commit, "findings",
			   &findings) < 0)
		return bad_answer(problem.text, err);
	if (!json_is_null(commit) && !json_string_length(commit))
		return bad_answer("'id' is not the commit's", err);
	if (!json_is_array(findings))
		return bad_answer("'findings' is not a list", err);
	*id = arena_copy(arena, span_of(json_string_value(commit)));
	answer->n = json_array_size(findings);
	answer->at = ARENA_ARRAY(arena, struct program_finding, answer->n);
	for (size_t i = 0; i < answer->n; i++)
		if (read_finding(json_array_get(findings, i), arena, &answer->at[i], err) < 0)
			return -1;
	return 0;
}

int program_read_answer(struct span line, struct arena *arena, struct span *id,
			struct program_answer *answer, struct error *err)
{
	json_error_t problem;
	json_t *root = json_loadb(line.p, line.n, JSON_REJECT_DUPLICATES, &problem);
	int status =
		root ? read_object(root, arena, id, answer, err) : bad_answer(problem.text, err);

	json_decref(root);
	return status;
}
