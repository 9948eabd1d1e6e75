#include "compare.h"

#include "commitgate/base/path.h"

enum {
	MOST_DIFFERENCES = 100,
	SHORT_ID = 12
};

/* Where and how the audit was run, which may differ in another clone. Inputs are compared apart. */
static const char *const circumstances[] = { "tool",	    "repository", "options",  "inputs",
					     "notes",	    "advice",	  "revision", "chosen_by",
					     "description", "proposed",	  NULL };
/* What another version may word or count differently, while it gives the same verdicts. */
static const char *const wording[] = { "message", "fix",    "fixable",	 "edit",
				       "line",	  "column", "reason",	 "digest",
				       "totals",  "people", "overrides", NULL };
/* These follow from the commits, and would only repeat a difference there. */
static const char *const derived[] = { "totals", "people", "overrides", NULL };

/* A file outside the repository may be somewhere else on this machine. */
struct moved_file {
	const char *then, *now;
};

struct comparison {
	struct verification *result;
	struct arena *arena;
	bool only_verdicts;
	const char *within; /* "PATH: " in one of several repositories, else "". */
	size_t found_before;
	VEC(struct moved_file) moved;
};

void verification_differs(struct verification *result, const char *format, ...)
{
	va_list arguments;

	if (result->difference_count++ >= MOST_DIFFERENCES)
		return;
	va_start(arguments, format);
	VEC_PUSH(result->differences, arena_vformat(&result->arena, format, arguments));
	va_end(arguments);
}

void verification_caveat(struct verification *result, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	VEC_PUSH(result->caveats, arena_vformat(&result->arena, format, arguments));
	va_end(arguments);
}

void verification_release(struct verification *result)
{
	VEC_RELEASE(result->claims);
	VEC_RELEASE(result->differences);
	VEC_RELEASE(result->caveats);
	arena_release(&result->arena);
}

bool is_from_other_version(json_t *report)
{
	return !span_equal(span_of(text_at(report, "tool.version")), SPAN(COMMITGATE_VERSION));
}

static bool same_text(json_t *a, json_t *b, const char *key)
{
	return json_equal(json_object_get(a, key), json_object_get(b, key));
}

static bool is_outside(json_t *input)
{
	return text_at(input, "path") && path_is_absolute(text_at(input, "path"));
}

/* The input of that path; failing that, outside the repository, one with the same content. */
static json_t *counterpart(json_t *input, const struct map *by_path, json_t *others)
{
	json_t *same_path = map_get(by_path, span_of(text_at(input, "path")));

	for (size_t i = 0; !same_path && is_outside(input) && i < json_array_size(others); i++)
		if (is_outside(json_array_get(others, i)) &&
		    same_text(input, json_array_get(others, i), "sha256"))
			return json_array_get(others, i);
	return same_path;
}

static struct map index_by(struct arena *arena, json_t *list, const char *key)
{
	struct map index = { .arena = arena };

	for (size_t i = 0; i < json_array_size(list); i++) {
		json_t *item = json_array_get(list, i);

		map_put(&index, span_of(text_at(item, key)))->value = item;
	}
	return index;
}

static void compare_input(struct comparison *with, json_t *then, json_t *now)
{
	struct span path = span_of(text_at(then, "path"));
	const char *fault = NULL;

	if (!now)
		fault = "was read by the audit, and is missing or unused here";
	else if (!same_text(then, now, "sha256"))
		fault = "has changed";
	else if (json_is_true(json_at(then, "committed")) &&
		 !json_is_true(json_at(now, "committed")))
		fault = "was reported as committed, and is not";
	else if (!same_text(then, now, "path"))
		VEC_PUSH(with->moved, (struct moved_file){ path.p, text_at(now, "path") });
	if (fault) {
		verification_differs(with->result, "%sthe input %.*s %s", with->within, BRIEF(path),
				     fault);
		with->result->inputs_differ = true;
	}
}

static void compare_inputs(struct comparison *with, json_t *then, json_t *now)
{
	struct map then_by_path = index_by(with->arena, then, "path"),
		   now_by_path = index_by(with->arena, now, "path");

	for (size_t i = 0; i < json_array_size(then); i++)
		compare_input(with, json_array_get(then, i),
			      counterpart(json_array_get(then, i), &now_by_path, now));
	for (size_t i = 0; i < json_array_size(now); i++) {
		if (counterpart(json_array_get(now, i), &then_by_path, then))
			continue;
		verification_differs(with->result, "%sthe input %s is new", with->within,
				     text_at(json_array_get(now, i), "path"));
		with->result->inputs_differ = true;
	}
}

/* Whether the texts are equal once each moved file has its old name. */
static bool same_but_for_moves(const struct comparison *with, json_t *then, json_t *now)
{
	struct span old = span_of(json_string_value(then)), new = span_of(json_string_value(now));

	if (!old.p || !new.p)
		return false;
	while (old.n && new.n) {
		size_t before = old.n;

		VEC_EACH(file, with->moved)
			if (span_starts(old, span_of(file->then)) &&
			    span_eat(&new, span_of(file->now)))
				span_eat(&old, span_of(file->then));
		if (old.n == before && !span_eat(&new, span_take(old, 1)))
			return false;
		old = span_skip(old, old.n == before ? 1 : 0);
	}
	return !old.n && !new.n;
}

/* A list of findings is shown by their codes. */
static struct span describe(struct comparison *with, json_t *value)
{
	struct buf out = { 0 };
	char *dump;

	if (!value || (json_is_array(value) && !json_array_size(value)))
		return SPAN("none");
	for (size_t i = 0; i < json_array_size(value); i++) {
		json_t *item = json_array_get(value, i);

		if (!text_at(item, "rule") || !text_at(item, "code"))
			continue;
		buf_join(&out, ", ", span_of(text_at(item, "rule")));
		buf_format(&out, "/%s", text_at(item, "code"));
	}
	if (!out.n) {
		dump = memory_check(json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT));
		buf_puts(&out, dump);
		free(dump);
	}
	return utf8_take(buf_finish(&out, with->arena), 200);
}

static void compare_field(struct comparison *with, const char *place, const char *key, json_t *then,
			  json_t *now);

static void compare_objects(struct comparison *with, const char *place, json_t *then, json_t *now)
{
	const char *key;
	json_t *value;

	json_object_foreach(now, key, value)
	{
		/* An older version lacks the fields that were added since. */
		if (json_object_get(then, key) || !with->only_verdicts)
			compare_field(with, place, key, json_object_get(then, key), value);
	}
	json_object_foreach(then, key, value)
	{
		if (!json_object_get(now, key))
			compare_field(with, place, key, value, NULL);
	}
}

static void compare_values(struct comparison *with, const char *place, json_t *then, json_t *now)
{
	struct span old, new;

	if (json_equal(then, now) || same_but_for_moves(with, then, now))
		return;
	if (json_is_object(then) && json_is_object(now)) {
		compare_objects(with, arena_format(with->arena, "%s.", place), then, now);
	} else if (json_is_array(then) && json_is_array(now) &&
		   json_array_size(then) == json_array_size(now)) {
		for (size_t i = 0; i < json_array_size(then); i++)
			compare_values(with, arena_format(with->arena, "%s[%zu]", place, i),
				       json_array_get(then, i), json_array_get(now, i));
	} else {
		old = describe(with, then);
		new = describe(with, now);
		verification_differs(with->result, "%s%s: the report has %.*s; now %.*s",
				     with->within, place, SPAN_ARG(old), SPAN_ARG(new));
	}
}

static void compare_commit(struct comparison *with, struct span id, json_t *then, json_t *now)
{
	const char *place;

	if (json_equal(then, now))
		return;
	place = arena_format(with->arena, "commit %.*s: ", SPAN_ARG(utf8_take(id, SHORT_ID)));
	if (then && now)
		compare_objects(with, place, then, now);
	else if (now)
		verification_differs(with->result, "%s%sthe report leaves it out; now it is %s",
				     with->within, place, text_at(now, "status"));
	else
		verification_differs(
			with->result,
			"%s%sthe report lists it; now it is clean or outside the range",
			with->within, place);
}

static void compare_commits(struct comparison *with, json_t *then, json_t *now)
{
	struct map old = index_by(with->arena, then, "id"), new = index_by(with->arena, now, "id");

	if (old.n != json_array_size(then))
		verification_differs(with->result, "%sthe report lists a commit twice",
				     with->within);
	VEC_EACH(entry, new)
		compare_commit(with, entry->key, map_get(&old, entry->key), entry->value);
	VEC_EACH(entry, old)
		if (!map_find(&new, entry->key))
			compare_commit(with, entry->key, entry->value, NULL);
}

static void compare_report(struct verification *result, const char *within, json_t *then,
			   json_t *now, bool only_verdicts);

/* The two lists are in the same order, but either may lack a submodule. */
static void compare_repositories(struct comparison *with, json_t *then, json_t *now)
{
	size_t next = 0;

	for (size_t i = 0; i < json_array_size(now); i++) {
		json_t *new = json_array_get(now, i), *old = json_array_get(then, next);
		const char *path = text_at(new, "repository.path");

		if (!span_equal(span_of(text_at(old, "repository.path")), span_of(path))) {
			verification_differs(with->result, "%s: the report leaves it out", path);
			continue;
		}
		compare_report(with->result, arena_format(with->arena, "%s: ", path), old, new,
			       with->only_verdicts);
		next++;
	}
	for (; next < json_array_size(then); next++)
		verification_differs(
			with->result, "%.*s: the report has it, but it is not part of this audit",
			BRIEF(span_of(text_at(json_array_get(then, next), "repository.path"))));
}

static void compare_field(struct comparison *with, const char *place, const char *key, json_t *then,
			  json_t *now)
{
	bool is_top = !place[0],
	     has_differences = with->result->difference_count > with->found_before;

	if (span_index(span_of(key), circumstances) >= 0 ||
	    (with->only_verdicts && span_index(span_of(key), wording) >= 0) ||
	    (has_differences && span_index(span_of(key), derived) >= 0))
		return;
	if (is_top && !strcmp(key, "commits"))
		compare_commits(with, then, now);
	else if (is_top && !strcmp(key, "repositories"))
		compare_repositories(with, then, now);
	else
		compare_values(with, arena_format(with->arena, "%s%s", place, key), then, now);
}

static void compare_report(struct verification *result, const char *within, json_t *then,
			   json_t *now, bool only_verdicts)
{
	struct arena arena = { 0 };
	struct comparison with = { .result = result,
				   .arena = &arena,
				   .only_verdicts = only_verdicts,
				   .within = within,
				   .found_before = result->difference_count };

	/* It held a policy that worked, so what it names has changed. */
	if (json_at(now, "error") && !json_at(now, "repositories")) {
		verification_differs(result, "%san input can no longer be used: %s", within,
				     text_at(now, "error.message"));
		result->inputs_differ = true;
		return;
	}
	if (json_at(then, "inputs") || !only_verdicts)
		compare_inputs(&with, json_at(then, "inputs"), json_at(now, "inputs"));
	compare_objects(&with, "", then, now);
	VEC_RELEASE(with.moved);
	arena_release(&arena);
}

void reports_compare(struct verification *result, json_t *then, json_t *now)
{
	compare_report(result, "", then, now, is_from_other_version(then));
}
