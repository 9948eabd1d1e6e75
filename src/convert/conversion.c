#include "conversion.h"

#include "commitgate/rules/rules.h"

const struct row *row_find(const struct row *rows, const char *setting)
{
	for (; rows->setting; rows++)
		if (!strcmp(rows->setting, setting) || (rows->id && !strcmp(rows->id, setting)))
			return rows;
	return NULL;
}

/* Lists add up, but any other option can have only one value. */
static bool can_share(json_t *rule, json_t *options)
{
	const char *option;
	json_t *value;

	json_object_foreach(options, option, value) {
		json_t *present = json_object_get(rule, option);

		if (present && !json_is_array(present) && !json_equal(present, value))
			return false;
	}
	return true;
}

static bool is_taken(const struct conversion *conversion, const char *name)
{
	return json_object_get(conversion->rules, name) ||
	       json_object_get(conversion->earlier, name);
}

/* The peer's name for a setting, in the form of a rule's name that nothing else has. */
static const char *own_name(struct conversion *conversion, const char *setting)
{
	struct span rest = span_take(span_of(setting), 60);
	struct buf text = { 0 };
	const char *stem, *name;

	for (; rest.n; rest = span_skip(rest, 1)) {
		if (ascii_is_alnum(rest.p[0]))
			buf_putc(&text, ascii_lower(rest.p[0]));
		else if (text.n && text.p[text.n - 1] != '-')
			buf_putc(&text, '-');
	}
	name = stem = buf_finish(&text, conversion->arena).p;
	for (size_t n = json_object_size(conversion->rules) + 1;
	     is_taken(conversion, name) || rule_find(span_of(name)); n++)
		name = arena_format(conversion->arena, "%s-%zu", stem, n);
	return name;
}

static json_t *place(struct conversion *conversion, const char *id, json_t *options,
		     const struct use *use)
{
	bool is_general = !strcmp(id, "pattern") || !strcmp(id, "message-part");
	json_t *rule;

	if (!use->stands_alone && !is_general && !json_object_get(conversion->earlier, id)) {
		rule = sketch_object(conversion->rules, id);
		if (can_share(rule, options))
			return rule;
	}
	rule = sketch_object(conversion->rules, own_name(conversion, use->name));
	json_object_set_new(rule, "rule", json_string(id));
	return rule;
}

json_t *conversion_apply(struct conversion *conversion, const struct row *row, struct use use)
{
	const char *problem = row ? row->refusal : "commitgate does not know this setting.";
	json_t *filled = NULL, *options, *rule, *value;
	const char *option;

	if (row && row->becomes)
		filled = value_fill(conversion->arena, row->becomes, &use, &problem);
	if (!filled) {
		if (problem)
			conversion_refuse(conversion, use.name, problem);
		return NULL;
	}
	options = json_object_iter_value(json_object_iter(filled));
	json_object_set_new(options, "severity", json_string(use.is_warning ? "warning" : "error"));
	rule = place(conversion, json_object_iter_key(json_object_iter(filled)), options, &use);
	json_object_foreach(options, option, value)
		value_merge(rule, option, value);
	if (row->difference)
		conversion_differs(conversion, use.name, row->difference);
	return rule;
}

void conversion_extend(struct conversion *conversion, const char *preset)
{
	json_array_append_new(sketch_list(conversion->sketch, "extends"), json_string(preset));
}

void conversion_set_all(struct conversion *conversion, const char *option)
{
	const char *name;
	json_t *rule;

	json_object_foreach(conversion->rules, name, rule)
		json_object_set_new(rule, option, json_true());
}

/* What one peer skips, another still judges. */
static json_t *all_off(struct conversion *conversion)
{
	json_t *names = sketch_keep(conversion->arena, json_object()), *rule;
	const char *name;

	if (!json_object_size(conversion->earlier))
		return sketch_keep(conversion->arena, json_string("off"));
	json_object_foreach(rules_complete(conversion, conversion->rules), name, rule)
		json_object_set_new(names, name, json_string("off"));
	return names;
}

void conversion_override(struct conversion *conversion, json_t *when, json_t *rules,
			 const char *reason)
{
	json_array_append_new(sketch_list(conversion->sketch, "overrides"),
			      json_pack("{so sO ss}", "when", when, "rules",
					rules ? rules : all_off(conversion), "reason", reason));
}

static bool is_about_titles(const char *name, json_t *rule)
{
	static const char *const parts[] = { "title",	"type",		 "scope",
					     "subject", "breaking-mark", NULL };
	struct span id = json_to_span(json_object_get(rule, "rule"));

	if (!id.n)
		id = span_of(name);
	return span_starts(id, SPAN("title-")) || span_equal(id, SPAN("conventional")) ||
	       span_equal(id, SPAN("no-fixup")) ||
	       span_index(json_to_span(json_object_get(rule, "in")), parts) >= 0;
}

bool conversion_adds_body_rules(struct conversion *conversion, const char *preset)
{
	json_t *known = preset ? json_at(preset_resolve(preset, conversion->arena), "rules") : NULL;
	const char *name;
	json_t *rule;

	json_object_foreach(conversion->rules, name, rule)
		if (!json_object_get(known, name) && !is_about_titles(name, rule))
			return true;
	return false;
}
