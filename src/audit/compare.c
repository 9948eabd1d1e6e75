#include "compare.h"

#include "commitgate/base/date.h"
#include "commitgate/base/path.h"

enum {
	SHORT_ID = 12
};

/* Where and how the audit was run, which may differ in another clone. Inputs are compared apart. */
static const char *const circumstances[] = { "tool",	    "repository", "options",  "inputs",
					     "notes",	    "advice",	  "revision", "chosen_by",
					     "description", "proposed",	  NULL };
/* What another version may word or count differently, while it gives the same verdicts. */
static const char *const wording[] = { "message", "fix",    "fixable", "edit", "line",
				       "column",  "reason", "digest",  NULL };

/* A file outside the repository may be somewhere else on this machine. */
struct moved_file {
	const char *then, *now;
};

struct comparison {
	struct verification *result;
	struct arena *arena;
	bool only_verdicts;
	bool inputs_differ;
	VEC(struct moved_file) moved;
};

bool error_is_difference(const char *code)
{
	return !strcmp(code, "invalid-policy") || !strcmp(code, "invalid-baseline");
}

bool is_from_other_version(json_t *report)
{
	return !says(report, "tool.version", COMMITGATE_VERSION);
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
		verification_differs(with->result, "the input %.*s %s", BRIEF(path), fault);
		with->inputs_differ = true;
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
		verification_differs(with->result, "the input %s is new",
				     text_at(json_array_get(now, i), "path"));
		with->inputs_differ = true;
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
		if (old.n < before)
			continue;
		if (!span_eat(&new, span_take(old, 1)))
			return false;
		old = span_skip(old, 1);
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

static void compare_values(struct comparison *with, const char *place, json_t *then, json_t *now);

static void compare_field(struct comparison *with, const char *place, const char *key, json_t *then,
			  json_t *now)
{
	if (span_index(span_of(key), circumstances) < 0 &&
	    !(with->only_verdicts && span_index(span_of(key), wording) >= 0))
		compare_values(with, arena_format(with->arena, "%s%s", place, key), then, now);
}

static void compare_objects(struct comparison *with, const char *place, json_t *then, json_t *now)
{
	const char *key;
	json_t *value;

	json_object_foreach(now, key, value) {
		/* An older version lacks the fields that were added since. */
		if (json_object_get(then, key) || !with->only_verdicts)
			compare_field(with, place, key, json_object_get(then, key), value);
	}
	json_object_foreach(then, key, value) {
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
		verification_differs(with->result, "%s: the report has %.*s; now %.*s", place,
				     SPAN_ARG(old), SPAN_ARG(new));
	}
}

static void compare_commit(struct comparison *with, struct span id, json_t *then, json_t *now)
{
	const char *place =
		arena_format(with->arena, "commit %.*s: ", SPAN_ARG(utf8_take(id, SHORT_ID)));

	if (then && now)
		compare_objects(with, place, then, now);
	else if (now)
		verification_differs(with->result, "%sthe report leaves it out; now it is %s",
				     place, text_at(now, "status"));
	else
		verification_differs(with->result,
				     "%sthe report lists it; now it is clean or outside the range",
				     place);
}

static struct span id_of(struct comparison *with, json_t *commit)
{
	return arena_copy(with->arena, span_of(text_at(commit, "id")));
}

/* Keeps a commit until the other list comes to it. */
static void set_aside(struct comparison *with, struct map *unpaired, struct span id,
		      struct span text)
{
	struct map_entry *entry = map_put(unpaired, id);

	if (entry->value)
		verification_differs(with->result, "the report lists a commit twice");
	entry->value = ARENA_NEW(unpaired->arena, struct span);
	*(struct span *)entry->value = text;
}

static json_t *parse_aside(struct comparison *with, const struct span *text)
{
	return text ? outline_value(*text, with->arena) : NULL;
}

/* The lists nearly always run in step, and most of their items are the same bytes. */
static void pair_commits(struct comparison *with, struct outline_items *then,
			 struct outline_items *now, struct map *old, struct map *new)
{
	for (;; arena_reset(with->arena)) {
		struct span old_text = outline_next(then) ? then->item : NO_SPAN;
		struct span new_text = outline_next(now) ? now->item : NO_SPAN;
		json_t *a, *b;

		if (!old_text.n && !new_text.n)
			return;
		if (span_equal(old_text, new_text))
			continue;
		a = outline_value(old_text, with->arena);
		b = outline_value(new_text, with->arena);
		if (old_text.n && !json_is_object(a)) {
			then->is_malformed = true;
			a = NULL;
		}
		if (same_text(a, b, "id")) {
			compare_commit(with, id_of(with, b), a, b);
			continue;
		}
		if (a)
			set_aside(with, old, id_of(with, a), old_text);
		if (b)
			set_aside(with, new, id_of(with, b), new_text);
	}
}

static void compare_commits(struct comparison *with, struct span then_text, struct span now_text)
{
	struct outline_items then = { .rest = then_text }, now = { .rest = now_text };
	struct arena kept = { 0 };
	struct map old = { .arena = &kept }, new = old;

	pair_commits(with, &then, &now, &old, &new);
	if (then.is_malformed)
		verification_differs(with->result, "the report's list of commits is not JSON");
	VEC_EACH(entry, new) {
		compare_commit(with, entry->key, parse_aside(with, map_get(&old, entry->key)),
			       parse_aside(with, entry->value));
		arena_reset(with->arena);
	}
	VEC_EACH(entry, old)
		if (!map_find(&new, entry->key))
			compare_commit(with, entry->key, NULL, NULL);
	arena_release(&kept);
}

static void compare_outlines(struct comparison *with, const struct outline *then,
			     const struct outline *now)
{
	static const enum long_member derived[] = { LONG_PEOPLE, LONG_TOTALS, LONG_OVERRIDES };

	if (json_at(then->fields, "inputs") || !with->only_verdicts)
		compare_inputs(with, json_at(then->fields, "inputs"),
			       json_at(now->fields, "inputs"));
	compare_commits(with, then->text[LONG_COMMITS], now->text[LONG_COMMITS]);
	compare_objects(with, "", then->fields, now->fields);
	/* These follow from the commits, and would only repeat a difference there. */
	for (size_t i = 0;
	     i < COUNT_OF(derived) && !with->only_verdicts && !with->result->difference_count;
	     i++) {
		struct span old = then->text[derived[i]], new = now->text[derived[i]];

		if (!span_equal(old, new))
			compare_values(with, long_member_names[derived[i]],
				       outline_value(old, with->arena),
				       outline_value(new, with->arena));
	}
}

/* A forged report can hold for a trivial audit, so the reader is told what was really run. */
static void state_claim(struct verification *result, json_t *then, const struct outcome *outcome)
{
	const struct repository *repository = &outcome->repository;
	const struct range *range = &outcome->selection->range;
	const struct policy *policy = &outcome->inputs->policy;
	struct buf out = { 0 };
	char date[DATE_SIZE];

	date_format(range->since, date);
	buf_format(&out, "%s, %.*s", repository->path ? repository->path : repository->name,
		   BRIEF(span_of(text_at(then, "range.description"))));
	buf_puts(&out, range->first_parent ? ", first parents only" : "");
	if (range->since)
		buf_format(&out, ", since %s", date);
	if (outcome->request.author)
		buf_format(&out, ", only by %s", outcome->request.author);
	VEC_EACH(name, policy->names)
		buf_format(&out, "%s%s", name == policy->names.at ? ", under " : " and ", *name);
	if (outcome->request.baseline)
		buf_format(&out, ", with the baseline %s", outcome->request.baseline);
	lines_add(&result->claims, "%.*s", SPAN_ARG(buf_span(&out)));
	buf_release(&out);
}

static void suggest_causes(const struct comparison *with, json_t *then,
			   const struct outcome *outcome)
{
	const char *head = text_at(then, "repository.head");

	if (with->inputs_differ && head && !says(then, "repository.head", outcome->repository.head))
		lines_add(&with->result->caveats,
			  "The audit ran with %.*s checked out. To read the inputs from there, add "
			  "--policy-ref and that id.",
			  BRIEF(span_of(head)));
	if ((json_int_t)outcome->sources.without_ref > count_at(then, "sources.without_ref") ||
	    (json_int_t)outcome->sources.with_unjudged_merge >
		    count_at(then, "sources.with_unjudged_merge"))
		lines_add(&with->result->caveats,
			  "The audit had refs or files of pull requests that this clone lacks. "
			  "'commitgate audit --sources' says how to get them.");
}

void reports_compare(struct verification *result, const struct outline *then,
		     const struct outcome *outcome, const struct report_options *listing)
{
	struct arena arena = { 0 }, scratch = { 0 };
	struct comparison with = { .result = result,
				   .arena = &scratch,
				   .only_verdicts = is_from_other_version(then->fields) };
	struct outline now;
	struct error err;

	if (outcome->result == RESULT_ERROR) {
		/* Of several repositories, the one at fault has said so. */
		if (!outcome->parts)
			verification_differs(result, "an input can no longer be used: %s",
					     outcome->error.message);
		with.inputs_differ = true;
	} else if (outline_parse(&now, report_json(outcome, listing, &arena), &arena, &err) < 0) {
		verification_differs(result, "the new report cannot be read: %s", err.message);
	} else {
		compare_outlines(&with, then, &now);
	}
	if (!result->difference_count && !outcome->parts)
		state_claim(result, then->fields, outcome);
	suggest_causes(&with, then->fields, outcome);
	VEC_RELEASE(with.moved);
	arena_release(&scratch);
	arena_release(&arena);
}
