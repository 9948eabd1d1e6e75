#include "ruleset.h"

#include "commitgate/base/nearest.h"
#include "commitgate/rules/rules.h"

static const char *const merges_names[] = { "false", "true", "own-changes", NULL };

const struct rule_option common_options[] = {
	{ .key = "severity",
	  OPTION_CHOICE(struct common, severity, severity_names),
	  .help = "Only errors fail a run, unless --strict is given." },
	{ .key = "reverts",
	  OPTION_BOOL(struct common, reverts),
	  .help = "Judge reverts too, where the rule would leave them alone." },
	{ .key = "help",
	  OPTION_TEXT(struct common, help),
	  .help = "Your own advice, shown in place of the rule's fix." },
	{ .key = "merges",
	  OPTION_CHOICE(struct common, merges, merges_names),
	  .help = "With true, the rule judges merge commits too, if it would not. With "
		  "own-changes, it judges only the merges that have changes of their own." },
	{ 0 },
};

enum merges setting_merges(const struct setting *setting)
{
	const struct rule *rule = setting->rule;

	if (setting->common.merges != MERGES_UNSET)
		return (enum merges)setting->common.merges;
	if (rule->judges_own_changes && rule->judges_own_changes(setting->options))
		return MERGES_OWN_CHANGES;
	return MERGES_FALSE;
}

struct setting *ruleset_find(const struct ruleset *ruleset, struct span name)
{
	VEC_EACH(setting, *ruleset)
		if (span_equal_nocase(name, span_of(setting->name)))
			return setting;
	return NULL;
}

const struct setting *policy_signoff(const struct policy *policy)
{
	const struct setting *found = NULL;

	VEC_EACH(setting, policy->rules)
		if (setting->rule == &rule_signoff && setting->common.severity != SEVERITY_OFF &&
		    signoff_is_required(setting->options) && setting_outranks(setting, found))
			found = setting;
	return found;
}

bool setting_outranks(const struct setting *setting, const struct setting *earlier)
{
	return !earlier || (is_locked_by_base(setting) && !is_locked_by_base(earlier));
}

const struct ruleset *policy_ruleset(const struct policy *policy, enum section section,
				     size_t index)
{
	const struct override *override = index ? &policy->overrides.at[index - 1] : NULL;

	if (section == SECTION_RULES)
		return override ? &override->rules : &policy->rules;
	return override ? &override->pull_request : &policy->pull_request;
}

bool policy_has_setting(const struct policy *policy, bool (*test)(const struct setting *setting))
{
	for (size_t i = 0; i <= policy->overrides.n; i++)
		VEC_EACH(setting, *policy_ruleset(policy, SECTION_RULES, i))
			if (test(setting))
				return true;
	return false;
}

static const struct rule *instance_at(const struct policy *policy, size_t index, struct span name)
{
	const struct setting *setting = NULL;

	for (enum section section = 0; !setting && section < SECTION_COUNT; section++)
		setting = ruleset_find(policy_ruleset(policy, section, index), name);
	return setting ? setting->rule : NULL;
}

const struct rule *policy_find_rule(const struct policy *policy, struct span name)
{
	const struct rule *rule = rule_find(name);

	if (!rule)
		rule = instance_at(policy, 0, name);
	for (size_t i = policy->overrides.n; !rule && i > 0; i--)
		rule = instance_at(policy, i, name);
	return rule;
}

int policy_unknown_rule(const struct policy *policy, struct place place, struct span name,
			struct error *err)
{
	struct nearest instance = { .typed = name };

	place_error(place, err, "unknown rule '%.*s'", BRIEF(name));
	VEC_EACH(setting, policy->rules)
		nearest_offer(&instance, span_of(setting->name));
	if (instance.best.p && instance.distance <= 1)
		return error_hint(err, "Did you mean '%s'?", instance.best.p);
	return rule_hint_nearest(name, err);
}

static bool is_name_byte(char c)
{
	return ascii_is_alnum(c) || c == '-' || c == '_' || c == '.';
}

static int choose_rule(const struct decoder *decoder, const struct policy *policy,
		       const struct node *key, struct setting *setting)
{
	const struct node *named =
		key->value->type == NODE_MAPPING ? node_get(key->value, "rule") : NULL;
	const struct rule *same_name = rule_find(key->text);

	setting->name = same_name ? same_name->id : key->text.p;
	setting->rule =
		named ? rule_find(span_trim(named->text)) : policy_find_rule(policy, key->text);
	if (!setting->rule)
		return policy_unknown_rule(policy, named ? named->place : key->place,
					   named ? named->text : key->text, decoder->err);
	if (!key->text.n || span_while(key->text, is_name_byte).n != key->text.n)
		return place_error(key->place, decoder->err,
				   "a rule's name takes only letters, digits, '-', '_' and '.'");
	if ((same_name && same_name != setting->rule) ||
	    span_equal_nocase(key->text, SPAN(COMMIT_OBJECT_RULE)))
		return place_error(key->place, decoder->err, "'%s' is the name of another rule",
				   setting->name);
	return 0;
}

/* `rule: warning` is short for `rule: {severity: warning}`. */
static int decode_shorthand(const struct decoder *decoder, const struct node *word,
			    struct setting *setting)
{
	int on = options_parse_bool(word->text);

	if (on >= 0)
		setting->common.severity = on ? SEVERITY_ERROR : SEVERITY_OFF;
	else
		setting->common.severity = span_index(span_trim(word->text), severity_names);
	setting->common_given = 1;
	if (setting->common.severity >= 0)
		return 0;
	place_error(word->place, decoder->err, "'%s' takes a severity, or a mapping of options",
		    setting->name);
	return nearest_hint(decoder->err, word->text, severity_names);
}

static int decode_setting(const struct decoder *decoder, const struct node *value,
			  struct setting *setting)
{
	const char *keys[2 * MOST_OPTIONS] = { "rule" };
	const struct rule *rule = setting->rule;

	setting->common.merges = MERGES_UNSET;
	setting->options = arena_alloc(decoder->arena, rule->options_size);
	if (options_set_defaults(decoder, rule->options, setting->options) < 0)
		return -1;
	if (value->type == NODE_SCALAR)
		return decode_shorthand(decoder, value, setting);
	options_list_keys(common_options, keys, options_list_keys(rule->options, keys, 1));
	if (node_expect_mapping(value, arena_format(decoder->arena, "rule '%s'", setting->name),
				keys, decoder->err) < 0 ||
	    options_decode(decoder, common_options, value, &setting->common,
			   &setting->common_given) < 0)
		return -1;
	return options_decode(decoder, rule->options, value, setting->options,
			      &setting->options_given);
}

static const struct origins *origins_of(struct arena *arena, const struct rule *rule,
					const struct node *value)
{
	struct origins *origins = ARENA_NEW(arena, struct origins);

	if (value->type == NODE_SCALAR)
		origins->common[0] = value->place;
	options_note_places(common_options, value, origins->common);
	options_note_places(rule->options, value, origins->options);
	return origins;
}

int rule_expect_pull_request(const struct rule *rule, struct place place, struct error *err)
{
	if (rule->flags & RULE_PULL_REQUEST)
		return 0;
	return place_error(place, err, "'%s' judges commits, not a pull request's text", rule->id);
}

int ruleset_decode(const struct decoder *decoder, const struct policy *policy,
		   const struct node *mapping, enum section section, struct ruleset *patch)
{
	*patch = (struct ruleset){ 0 };
	if (!mapping)
		return 0;
	if (options_parse_bool(mapping->text) == 0) {
		place_error(mapping->place, decoder->err, "only an override can say 'rules: off'");
		return error_hint(decoder->err,
				  "Leave 'rules' out, or turn off each rule by name.");
	}
	if (node_expect_mapping(mapping, "'rules'", NULL, decoder->err) < 0)
		return -1;
	if (mapping->count + policy->rules.n + policy->pull_request.n > POLICY_MOST_RULES)
		return place_error(mapping->place, decoder->err, "more than the limit of %d rules",
				   POLICY_MOST_RULES);
	patch->at = ARENA_ARRAY(decoder->arena, struct setting, mapping->count);
	for (const struct node *key = mapping->first; key; key = key->next) {
		struct setting *setting = &patch->at[patch->n++];

		setting->place = key->place;
		if (choose_rule(decoder, policy, key, setting) < 0 ||
		    decode_setting(decoder, key->value, setting) < 0)
			return -1;
		if (section == SECTION_PULL_REQUEST &&
		    rule_expect_pull_request(setting->rule, key->place, decoder->err) < 0)
			return -1;
		setting->origins = origins_of(decoder->arena, setting->rule, key->value);
	}
	return 0;
}

static const struct origins *merge_origins(struct arena *arena, const struct origins *base,
					   const struct origins *patch)
{
	struct origins *merged = ARENA_NEW(arena, struct origins);

	for (size_t i = 0; i < MOST_OPTIONS; i++) {
		merged->common[i] = patch->common[i].file ? patch->common[i] : base->common[i];
		merged->options[i] = patch->options[i].file ? patch->options[i] : base->options[i];
	}
	return merged;
}

static void apply(struct arena *arena, struct setting *setting, const struct setting *patch)
{
	size_t size = setting->rule->options_size;

	setting->options = memcpy(arena_alloc(arena, size), setting->options, size);
	options_copy(common_options, patch->common_given, &setting->common, &patch->common);
	options_copy(setting->rule->options, patch->options_given, setting->options,
		     patch->options);
	setting->common_given |= patch->common_given;
	setting->options_given |= patch->options_given;
	setting->place = patch->place;
	setting->origins = merge_origins(arena, setting->origins, patch->origins);
}

struct ruleset ruleset_merge(struct arena *arena, const struct ruleset *base,
			     const struct ruleset *patch)
{
	struct ruleset merged = { .at = ARENA_ARRAY(arena, struct setting, base->n + patch->n) };

	VEC_EACH(setting, *base)
		merged.at[merged.n++] = *setting;
	VEC_EACH(setting, merged)
		if (patch->all_off && !setting->lock)
			setting->common.severity = SEVERITY_OFF;
	VEC_EACH(change, *patch) {
		struct setting *setting = ruleset_find(&merged, span_of(change->name));

		if (setting && setting->rule == change->rule)
			apply(arena, setting, change);
		else
			*(setting ? setting : &merged.at[merged.n++]) = *change;
	}
	return merged;
}

int ruleset_validate(const struct ruleset *ruleset, struct error *err)
{
	VEC_EACH(setting, *ruleset) {
		const char *problem =
			setting->rule->validate ? setting->rule->validate(setting->options) : NULL;

		if (problem && setting->common.severity != SEVERITY_OFF)
			return place_error(setting->place, err, "rule '%s': %s", setting->name,
					   problem);
	}
	return 0;
}
