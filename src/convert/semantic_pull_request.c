#include "commitgate/commit/title.h"
#include "conversion.h"

#define SINGLE_COMMIT "Have GitHub title every squash with the pull request's title instead."

static const struct row rows[] = {
	{ "types", .becomes = "conventional: {types: WORDS, checks: [header, type, type-case]}" },
	{ "scopes", .becomes = "conventional: {scopes: WORDS, separators: ','}" },
	{ "disallowScopes", .becomes = "conventional: {forbidden-scopes: WORDS, separators: ','}" },
	{ "requireScope", .becomes = "conventional: {scope: required}" },
	{ "subjectPattern", .becomes = "pattern: {in: subject, require: PATTERN}" },
	{ "subjectPatternError",
	  .how = "The `help` of that pattern, unless it has `{subject}` or `{title}`." },
	{ "ignoreLabels", .how = "An override by `label`." },
	{ "wip", .becomes = "no-wip: {}",
	  .difference =
		  "A title marked as unfinished fails, where the action left its check pending." },
	{ "headerPattern", .refusal = OWN_GRAMMAR },
	{ "headerPatternCorrespondence", .refusal = OWN_GRAMMAR },
	{ "validateSingleCommit", .refusal = SINGLE_COMMIT },
	{ "validateSingleCommitMatchesPrTitle", .refusal = SINGLE_COMMIT },
	{ "githubBaseUrl", .refusal = NO_EFFECT },
	{ "if", .refusal = "Write an override for the pull requests that the condition skips." },
	{ 0 },
};

/* The first step that uses the action, or NULL. */
static json_t *find_step(struct conversion *conversion, json_t *workflow)
{
	json_t *job, *step, *found = NULL;
	const char *name;
	size_t i;

	json_object_foreach(json_at(workflow, "jobs"), name, job) {
		json_array_foreach(json_at(job, "steps"), i, step) {
			if (!span_find(json_to_span(json_at(step, "uses")), SPAN(SEMANTIC_ACTION)))
				continue;
			if (found) {
				conversion_refuse(conversion, name,
						  "This job uses the action a second time.");
				continue;
			}
			found = step;
			if (json_at(job, "if") || json_at(step, "if"))
				conversion_apply(conversion, row_find(rows, "if"),
						 (struct use){ .name = "if" });
		}
	}
	return found;
}

/* The inputs that are set, by the names of the table, since GitHub ignores their letter case. */
static json_t *read_inputs(struct conversion *conversion, json_t *step)
{
	json_t *inputs = sketch_keep(conversion->arena, json_object()), *value;
	const char *name;

	json_object_foreach(json_at(step, "with"), name, value) {
		const struct row *row = rows;

		while (row->setting && !span_equal_nocase(span_of(row->setting), span_of(name)))
			row++;
		if (value_is_unset(value))
			continue;
		if (!row->setting)
			conversion_apply(conversion, NULL, (struct use){ .name = name });
		else if (!value_to_text(conversion->arena, value).n ||
			 span_find(json_to_span(value), SPAN("${{")))
			conversion_refuse(conversion, name,
					  "Its value is not written out as text.");
		else
			json_object_set(inputs, row->setting, value);
	}
	return inputs;
}

/* Each line is a pattern for the whole of a value. */
static json_t *read_lines(struct arena *arena, json_t *text)
{
	json_t *lines = value_split(arena, text, '\n'), *line;
	size_t i;

	json_array_foreach(lines, i, line)
		json_array_set(lines, i, value_whole_match(arena, json_to_span(line)));
	return lines;
}

static const char *anchored(struct arena *arena, struct span pattern)
{
	if (span_starts(pattern, SPAN("^")) && span_ends(pattern, SPAN("$")) &&
	    !span_ends(pattern, SPAN("\\$")) && !span_find_byte(pattern, '|'))
		return arena_copy(arena, pattern).p;
	return arena_format(arena, "^(?:%.*s)$", SPAN_ARG(pattern));
}

static void add_subject_pattern(struct conversion *conversion, const struct row *row,
				json_t *inputs)
{
	struct arena *arena = conversion->arena;
	struct span pattern = value_to_text(arena, json_at(inputs, row->setting));
	struct span help = span_trim(json_to_span(json_at(inputs, "subjectPatternError")));
	json_t *whole = sketch_keep(arena, json_string(anchored(arena, span_trim(pattern))));
	json_t *rule = conversion_apply(conversion, row,
					(struct use){ .name = "subject-pattern", .value = whole });

	if (span_find(help, SPAN("{subject}")) || span_find(help, SPAN("{title}")))
		conversion_refuse(conversion, "subjectPatternError",
				  "A rule's 'help' has no placeholders.");
	else if (help.n)
		json_object_set_new(rule, "help", json_from_span(help));
}

static void convert_input(struct conversion *conversion, const struct row *row, json_t *inputs)
{
	struct arena *arena = conversion->arena;
	struct use use = { .name = row->setting, .value = json_at(inputs, row->setting) };

	if (!use.value)
		return;
	if (!strcmp(row->setting, "subjectPattern")) {
		add_subject_pattern(conversion, row, inputs);
	} else if (!strcmp(row->setting, "ignoreLabels")) {
		json_array_append_new(sketch_list(conversion->sketch, "overrides"),
				      json_pack("{s{sO} s{ss} ss}", "when", "label",
						value_split(arena, use.value, '\n'), "pull-request",
						"rules", "off", "reason",
						"A label exempts this pull request's title."));
	} else {
		if (row->becomes && strstr(row->becomes, "WORDS"))
			use.value = read_lines(arena, use.value);
		conversion_apply(conversion, row, use);
	}
}

static int convert(struct conversion *conversion, json_t *settings)
{
	json_t *step = find_step(conversion, settings), *inputs;
	const struct row *types = &rows[0];

	if (!step)
		return error_set(conversion->err, INVALID_SETTINGS,
				 "no step of this workflow uses action-semantic-pull-request");
	inputs = read_inputs(conversion, step);
	for (const struct row *row = rows; row->setting; row++)
		convert_input(conversion, row, inputs);
	if (!json_at(conversion->rules, "conventional.types"))
		conversion_apply(
			conversion, types,
			(struct use){ .name = types->setting,
				      .value = syntax_constant(conversion->arena,
							       "[" CONVENTIONAL_TYPES "]") });
	/* The action makes no exception for the title that GitHub gives a revert. */
	conversion_set_all(conversion, "reverts");
	return 0;
}

const struct peer peer_semantic_pull_request = { "action-semantic-pull-request", ROLE_PULL_REQUESTS,
						 rows, convert };
