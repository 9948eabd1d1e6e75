#include "commitgate/rules/labels.h"

#include "commitgate/base/nearest.h"
#include "commitgate/commit/title.h"

/* A history repeats its unknown labels, and finding the nearest name is slow. */
static const char *suggest(struct rule_run *run, const char *noun, struct span label,
			   const struct items *allowed)
{
	struct buf key = { 0 };
	struct map_entry *entry;
	struct span nearest;

	label = span_take(label, NEAREST_LONGEST);
	buf_number(&key, (uintptr_t)allowed->at);
	buf_putc(&key, ' ');
	buf_add(&key, label);
	entry = map_put(rule_memo(run), buf_span(&key));
	buf_release(&key);
	if (entry->value)
		return entry->value;
	nearest = items_nearest(allowed, label);
	entry->value = (void *)arena_format(rule_memo(run)->arena,
					    "The nearest allowed %s is '%.*s'. Allowed: %s.", noun,
					    SPAN_ARG(nearest), items_format(run->scratch, allowed));
	return entry->value;
}

void label_check_allowed(struct rule_run *run, const char *code, const char *noun,
			 struct label label, const struct items *allowed)
{
	if (!allowed->n || items_find(allowed, label.folded))
		return;
	rule_report(run, code, label.text, "unknown %s '%.*s'", noun, BRIEF(label.text));
	if (rule_reported(run) <= MOST_FINDINGS)
		rule_share_fix(run, suggest(run, noun, label.text, allowed));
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

struct span rule_header(const struct rule_run *run, const struct commit *commit)
{
	return run->traits & TRAIT_LEADING_TAGS ? title_after_tags(commit->subject)
						: commit->subject;
}

bool rule_header_is_broken(const struct rule_run *run, const struct commit *commit)
{
	return (run->traits & TRAIT_CONVENTIONAL) &&
	       conventional_parse(rule_header(run, commit)).problem;
}
