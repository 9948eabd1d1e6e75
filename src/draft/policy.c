#include "commitgate/commit/title.h"
#include "habits.h"
#include "vocabulary.h"

/* Shares of recent commits, in percent. */
enum {
	CONVENTION = 60,     /* Makes a habit a convention. */
	TAG_CONVENTION = 40, /* Lower, since nobody writes tags by accident. */
	MERGE_FLOW = 10,     /* Shows that branches are merged. */
	TARGET = 90,	     /* Must pass the draft. */
};

/* The errors of the preset `default`, all of which can judge a pull request's text too. */
static const char *const default_errors[] = { "empty-message", "no-fixup", "no-wip",
					      "hidden-unicode", NULL };

struct draft {
	struct arena *arena;
	struct habits habits;
	json_t *sketch, *rules;
	json_t *title_rules; /* The names of those about a title's form. */
};

static size_t percent(size_t part, size_t whole)
{
	return whole ? part * 100 / whole : 0;
}

static bool is_convention(const struct draft *draft, size_t count)
{
	return percent(count, draft->habits.commits) >= CONVENTION;
}

static bool has_tag_convention(const struct habits *habits)
{
	return percent(habits->tagged, habits->commits) >= TAG_CONVENTION;
}

bool draft_wants_words(const struct history *sample, struct arena *arena)
{
	struct habits habits;

	habits_survey(&habits, sample, arena);
	return sample->n == DRAFT_SAMPLE && has_tag_convention(&habits);
}

static const char *share(const struct draft *draft, size_t count, const char *habit)
{
	return arena_format(draft->arena, "%zu%% of recent commits %s.",
			    percent(count, draft->habits.commits), habit);
}

static json_t *add_rule(struct draft *draft, const char *name, enum severity severity,
			const char *comment)
{
	json_t *rule = sketch_object(draft->rules, name);

	json_object_set_new(rule, "severity", json_string(severity_names[severity]));
	sketch_comment(rule, comment);
	return rule;
}

static json_t *add_title_rule(struct draft *draft, const char *name, size_t count,
			      const char *habit)
{
	json_array_append_new(draft->title_rules, json_string(name));
	return add_rule(draft, name, SEVERITY_ERROR, share(draft, count, habit));
}

static void add_tags(struct draft *draft)
{
	json_t *rule =
		add_title_rule(draft, "title-tags", draft->habits.tagged, "start with a tag");

	json_object_set_new(rule, "required", json_true());
	vocabulary_write(rule, &draft->habits.tags, draft->arena);
}

static bool is_usual_type(struct arena *arena, struct span type)
{
	return span_find(SPAN(" " CONVENTIONAL_TYPES ","),
			 span_of(arena_format(arena, " %.*s,", SPAN_ARG(type))));
}

/* "area: text" has the same shape, but not these types. */
static bool add_conventional(struct draft *draft)
{
	json_t *extra = sketch_keep(draft->arena, json_array()), *rule;
	struct span usual = SPAN(CONVENTIONAL_TYPES), word;
	size_t count = 0;

	VEC_EACH(type, draft->habits.types) {
		if (is_usual_type(draft->arena, type->key))
			count += type->count;
		else if (type->count > 2)
			json_array_append_new(extra, json_from_span(type->key));
	}
	if (!is_convention(draft, count))
		return false;
	rule = add_title_rule(draft, "conventional", count, "follow Conventional Commits");
	while (json_array_size(extra) && span_next(&usual, ',', &word))
		json_array_append_new(sketch_list(rule, "types"), json_from_span(span_trim(word)));
	json_array_extend(json_object_get(rule, "types"), extra);
	return true;
}

static void add_length(struct draft *draft)
{
	static const size_t customary[] = { 72, 80, 100, 120 };
	const struct habits *habits = &draft->habits;
	size_t usual = habits->commits ? habits->title_lengths[habits->commits * 95 / 100] : 0;
	const char *comment = "The customary limit.";
	size_t i = 0;

	while (i + 1 < COUNT_OF(customary) && customary[i] < usual)
		i++;
	if (usual)
		comment = arena_format(draft->arena,
				       "95%% of recent titles have at most %zu characters.", usual);
	json_object_set_new(add_rule(draft, "title-length", SEVERITY_WARNING, comment), "max",
			    json_integer((json_int_t)customary[i]));
}

static void choose_rules(struct draft *draft)
{
	const struct habits *habits = &draft->habits;

	if (is_convention(draft, habits->signed_off))
		add_rule(draft, "signoff", SEVERITY_ERROR,
			 share(draft, habits->signed_off, "are signed off"));
	if (has_tag_convention(habits))
		add_tags(draft);
	/* Areas come and go with the code, so they get no list. */
	if (!add_conventional(draft) && is_convention(draft, habits->with_area))
		add_title_rule(draft, "title-area", habits->with_area,
			       "have the form 'area: summary'");
	add_length(draft);
	if (is_convention(draft, habits->squashes))
		add_rule(draft, "squash-message", SEVERITY_WARNING,
			 share(draft, habits->squashes, "are squashed pull requests"));
	else if (percent(habits->merges, habits->commits) >= MERGE_FLOW)
		add_rule(draft, "title-words", SEVERITY_WARNING,
			 "Branches are merged, not squashed, so the title of every commit lands.");
}

/* Every rule that could fail a squash's text must judge the text that it is made from. */
static void judge_pull_requests(struct draft *draft)
{
	json_t *section = sketch_object(draft->sketch, "pull-request");
	json_t *inherit = sketch_list(section, "inherit");

	sketch_comment(section, "A squash takes the pull request's title, so the same rules judge "
				"that. Have the forge use this title even where there is only one "
				"commit.");
	json_array_extend(inherit, draft->title_rules);
	json_array_append_new(inherit, json_string("title-length"));
	for (const char *const *name = default_errors; *name; name++)
		json_array_append_new(inherit, json_string(*name));
}

static json_t *title_rules_off(const struct draft *draft)
{
	json_t *rules = json_object(), *name;
	size_t i;

	json_array_foreach(draft->title_rules, i, name)
		json_object_set_new(rules, json_string_value(name), json_string("off"));
	return rules;
}

/* A commit that is yet to be squashed gets one verdict, on a laptop, in a request and in a push. */
static void spare_unsquashed_commits(struct draft *draft)
{
	json_t *conditions = sketch_keep(
		draft->arena, json_pack("[{s[ssss]}{ss}]", "context", "check", "commit-msg",
					"pre-push", "pull-request", "source-branch", "**"));
	json_t *when;
	size_t i;

	json_array_foreach(conditions, i, when) {
		json_object_set_new(when, "kind", json_pack("[ss]", "normal", "fixup"));
		json_array_append_new(
			sketch_list(draft->sketch, "overrides"),
			json_pack("{sO so ss}", "when", when, "rules", title_rules_off(draft),
				  "reason",
				  "This commit will be squashed under the pull request's title."));
	}
}

static void spare_bots(struct draft *draft)
{
	json_t *override = json_object(), *rules = title_rules_off(draft);

	VEC_EACH(bot, draft->habits.bots)
		json_array_append_new(sketch_list(sketch_object(override, "when"), "author"),
				      json_from_span(bot->key));
	json_object_set_new(rules, "title-length", json_string("off"));
	json_object_set_new(override, "rules", rules);
	if (json_object_get(draft->sketch, "pull-request"))
		json_object_set_new(sketch_object(override, "pull-request"), "rules",
				    json_copy(rules));
	if (json_object_get(draft->rules, "signoff") && draft->habits.has_unsigned_bots)
		json_object_set_new(rules, "signoff", json_string("off"));
	json_object_set_new(override, "reason", json_string("Bots write their own messages."));
	json_array_append_new(sketch_list(draft->sketch, "overrides"), override);
}

/* Makes a warning of the rule that fails most commits. False if there is none left. */
static bool soften_worst(struct draft *draft, const struct map *failures)
{
	const struct map_entry *sorted = map_by_count(failures);

	for (size_t i = 0; i < failures->n; i++) {
		const char *name = arena_copy(draft->arena, sorted[i].key).p;
		json_t *rule = json_object_get(draft->rules, name);

		if (span_equal(json_to_span(json_object_get(rule, "severity")),
			       span_of(severity_names[SEVERITY_WARNING])) ||
		    (!rule && span_index(sorted[i].key, default_errors) < 0))
			continue;
		add_rule(
			draft, name, SEVERITY_WARNING,
			arena_format(draft->arena,
				     "As an error this would fail %zu recent commit%s. Make it one "
				     "when that is wanted.",
				     sorted[i].count, plural(sorted[i].count)));
		return true;
	}
	return false;
}

int draft_policy(const struct history *history, const struct mailmap *mailmap, struct arena *arena,
		 struct span *yaml, struct error *err)
{
	struct draft draft = {
		.arena = arena,
		.sketch = sketch_keep(arena, json_pack("{s[s]}", "extends", "default")),
		.title_rules = sketch_keep(arena, json_array()),
	};
	struct trial trial;

	draft.rules = sketch_object(draft.sketch, "rules");
	sketch_comment(draft.sketch,
		       "Drafted by 'commitgate init'. 'commitgate explain' lists every rule.");
	habits_survey(&draft.habits, history, arena);
	choose_rules(&draft);
	if (draft.habits.has_squashes)
		judge_pull_requests(&draft);
	if (is_convention(&draft, draft.habits.squashes) && json_array_size(draft.title_rules))
		spare_unsquashed_commits(&draft);
	if (draft.habits.bots.n)
		spare_bots(&draft);
	do {
		trial = (struct trial){ .failures.arena = arena };
		*yaml = sketch_write(draft.sketch, arena);
		if (draft_try(&trial, *yaml, history, mailmap, err) < 0)
			return -1;
	} while (percent(trial.passing, trial.commits) < TARGET &&
		 soften_worst(&draft, &trial.failures));
	return 0;
}
