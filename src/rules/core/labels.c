#include "commitgate/rules/labels.h"

#include "commitgate/base/nearest.h"
#include "commitgate/rules/engine.h"

struct label label_of(struct rule_run *run, struct span text)
{
	return (struct label){ .text = text, .folded = utf8_fold(run->scratch, text) };
}

void labels_split(struct rule_run *run, struct span text, const char *separators,
		  struct labels *labels)
{
	const char *start = text.p;

	while (text.n) {
		const char *at = text.p;

		utf8_next(&text);
		if (!span_find(span_of(separators), span_between(at, text.p)))
			continue;
		VEC_PUSH(*labels, label_of(run, span_trim(span_between(start, at))));
		start = text.p;
	}
	if (start != text.p)
		VEC_PUSH(*labels, label_of(run, span_trim(span_between(start, text.p))));
}

bool label_is_listed(struct rule_run *run, struct label label, const struct items *names)
{
	return items_find(names, label.folded) || rule_search(run, names, label.text, NULL);
}

bool label_is_listed_exactly(struct rule_run *run, struct label label, const struct items *names)
{
	VEC_EACH(name, *names)
		if (!name->regex && span_equal(name->text, label.text))
			return true;
	return rule_search(run, names, label.text, NULL);
}

bool label_is_whole(struct rule_run *run, struct label label, const struct items *names)
{
	struct span match;

	return items_find(names, label.folded) ||
	       (rule_search(run, names, label.text, &match) && match.n == label.text.n);
}

const char *aliases_validate(const struct items *aliases)
{
	VEC_EACH(alias, *aliases)
		if (alias->values.n != 1)
			return "each alias stands for exactly one name";
	return NULL;
}

/* A history repeats its unknown labels, and finding the nearest name is slow. */
static const char *suggest(struct rule_run *run, const char *noun, struct span label,
			   const struct items *allowed)
{
	struct buf key = { 0 }, fix = { 0 };
	struct map_entry *entry;
	struct span nearest;

	label = span_take(label, NEAREST_LONGEST);
	buf_puts(&key, noun);
	VEC_EACH(name, *allowed)
		buf_join(&key, "\n", name->text);
	buf_join(&key, "\n", label);
	entry = map_put(rule_memo(run), buf_span(&key));
	buf_release(&key);
	if (entry->value)
		return entry->value;
	nearest = items_nearest(allowed, label);
	if (nearest.n)
		buf_format(&fix, "The nearest allowed %s is '%.*s'. ", noun, SPAN_ARG(nearest));
	buf_format(&fix, "Allowed: %s.", items_format(run->scratch, allowed));
	entry->value = (void *)buf_finish(&fix, rule_memo(run)->arena).p;
	return entry->value;
}

bool label_check_allowed(struct rule_run *run, const char *code, const char *noun,
			 struct label label, const struct items *allowed)
{
	if (!allowed->n || label_is_listed(run, label, allowed))
		return true;
	rule_report(run, code, label.text, "unknown %s '%.*s'", noun, BRIEF(label.text));
	if (rule_is_listed(run) && !rule_engine_of(run)->help)
		rule_share_fix(run, suggest(run, noun, label.text, allowed));
	return false;
}

static bool touches(struct rule_run *run, const struct items *globs, struct paths paths)
{
	VEC_EACH(path, paths)
		if (rule_search(run, globs, *path, NULL))
			return true;
	return false;
}

void labels_check_paths(struct rule_run *run, const char *code, const char *noun,
			const struct labels *labels, const struct items *areas)
{
	struct map seen = { .arena = run->scratch };
	VEC(struct item) globs = { 0 };
	struct paths paths = { 0 };
	bool all_tied = true;
	struct span outside;

	for (size_t i = 0; areas->n && i < labels->n; i++) {
		const struct label *label = &labels->at[i];
		const struct item *area = items_find(areas, label->folded);

		all_tied &= area != NULL;
		if (!area || !map_first_sight(&seen, label->folded) ||
		    !rule_paths(run, false, &paths) || !paths.n)
			continue;
		VEC_EACH(glob, area->values)
			VEC_PUSH(globs, *glob);
		if (touches(run, &area->values, paths))
			continue;
		all_tied = false;
		rule_report(run, code, label->text,
			    "%s '%.*s' is for %s, but the commit changes %.*s", noun,
			    BRIEF(label->text), items_format(run->scratch, &area->values),
			    BRIEF(paths.at[0]));
		rule_fix(run, "Use the %s that fits the changed files.", noun);
	}
	if (all_tied && globs.n &&
	    (outside = rule_path_outside(run, &(struct items){ globs.at, globs.n }, paths)).p) {
		rule_report(run, code, labels->at[0].text,
			    "the commit also changes %.*s, which no %s in the title covers",
			    BRIEF(outside), noun);
		rule_fix(run,
			 "Add a %s for the other files, or move them to a commit of their own.",
			 noun);
	}
	VEC_RELEASE(globs);
}
