#include "conversion.h"

static bool name_ends(const char *name, const char *ending)
{
	struct span whole = span_of(name), end = span_of(ending);

	return whole.n >= end.n && span_equal_nocase(span_skip(whole, whole.n - end.n), end);
}

bool peer_file_is_script(const char *name)
{
	static const char *const endings[] = { ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts" };

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (name_ends(name, endings[i]))
			return true;
	return false;
}

static bool looks_like_script(struct span text)
{
	struct span line;

	while (span_next_line(&text, &line))
		if (span_starts(line, SPAN("module.exports")) ||
		    span_starts(line, SPAN("export default")))
			return true;
	return false;
}

/* The first character that is not in a comment, or 0. */
static char first_character(struct span text)
{
	struct span line;

	while (span_next_line(&text, &line)) {
		line = span_trim(line);
		if (line.n && line.p[0] != '#' && line.p[0] != ';')
			return line.p[0];
	}
	return 0;
}

static json_t *read_json(const struct peer_file *file, struct arena *arena, struct error *err)
{
	json_error_t problem;
	json_t *root = json_loadb(file->text.p, file->text.n, 0, &problem);

	if (root)
		return sketch_keep(arena, root);
	error_fill(err, INVALID_SETTINGS, "%s:%d:%d: %s", file->name, problem.line, problem.column,
		   problem.text);
	return NULL;
}

/* JSON is nearly a part of YAML, but libyaml refuses its tabs and some of its escapes. */
static json_t *read_tree(const struct peer_file *file, struct arena *arena, struct error *err)
{
	json_t *root = read_json(file, arena, err);
	struct error as_yaml = { 0 };

	if (root || name_ends(file->name, ".json"))
		return root;
	root = syntax_yaml(file, arena, &as_yaml);
	if (root || first_character(file->text) != '{')
		*err = as_yaml;
	return root;
}

static const struct peer *peer_by_keys(json_t *root, const char *name)
{
	if (json_object_get(root, "jobs"))
		return &peer_semantic_pull_request;
	if (json_object_get(root, "policies"))
		return &peer_conform;
	if (json_object_get(root, "allowRemediationCommits") || json_at(root, "require.members") ||
	    name_ends(name, "dco.yml") || name_ends(name, "dco.yaml"))
		return &peer_dco_app;
	if (json_object_get(root, "rules") || json_object_get(root, "extends"))
		return &peer_commitlint;
	return NULL;
}

static const struct peer *recognise_tree(const struct peer_file *file, json_t **settings,
					 struct arena *arena, struct error *err)
{
	json_t *root = read_tree(file, arena, err);
	const struct peer *peer;

	if (!root)
		return NULL;
	if (json_object_get(root, "commitlint"))
		root = json_object_get(root, "commitlint");
	*settings = json_is_null(root) ? sketch_keep(arena, json_object()) : root;
	peer = json_is_object(*settings) ? peer_by_keys(root, file->name) : NULL;
	if (!peer) {
		error_fill(err, INVALID_SETTINGS, "%s %s", file->name,
			   span_trim(file->text).n ? "has no settings that can be converted"
						   : "is empty");
		error_fill_hint(err,
				"--from reads the settings of commitlint, gitlint, conform and "
				"the DCO app, and a workflow that uses "
				"action-semantic-pull-request.");
	}
	return peer;
}

/* Python, like YAML, also takes a lone CR for a line end. */
static struct span with_plain_line_ends(struct span text, struct arena *arena)
{
	struct buf plain = { 0 };

	while (text.n) {
		if (span_eat(&text, SPAN("\r\n")) || span_eat(&text, SPAN("\r"))) {
			buf_putc(&plain, '\n');
		} else {
			buf_putc(&plain, text.p[0]);
			text = span_skip(text, 1);
		}
	}
	return buf_finish(&plain, arena);
}

const struct peer *peer_recognise(const struct peer_file *file, json_t **settings,
				  struct arena *arena, struct error *err)
{
	struct peer_file plain = { file->name,
				   with_plain_line_ends(span_without_bom(file->text), arena) };

	if (peer_file_is_script(file->name) || looks_like_script(plain.text)) {
		error_fill(err, INVALID_SETTINGS, "%s is a program, which commitgate does not run",
			   file->name);
		error_fill_hint(err, "Let commitlint read it: " PRINT_CONFIG_PIPE);
		return NULL;
	}
	if (!utf8_is_valid(plain.text) || span_find_byte(plain.text, '\0')) {
		error_fill(err, INVALID_SETTINGS, "%s is not UTF-8 text", file->name);
		error_fill_hint(err, "Save it in the encoding UTF-8.");
		return NULL;
	}
	if (!name_ends(file->name, ".gitlint") && first_character(plain.text) != '[')
		return recognise_tree(&plain, settings, arena, err);
	*settings = syntax_ini(&plain, arena, err);
	return *settings ? &peer_gitlint : NULL;
}
