#include "overrides.h"

/* Each test returns 1 if its condition holds or is not given, 0 if not, and -1 on error. */

static int test_person(struct judge *judge, const struct mailmap *mailmap,
		       const struct items *people, struct identity who, struct error *err)
{
	struct identity mapped;
	int found;

	if (!people->n || !who.name.p)
		return !people->n;
	found = people_have(people, who, &judge->scratch, err);
	mapped = mailmap_resolve(mailmap, &judge->scratch, who);
	if (found || (mapped.name.p == who.name.p && mapped.email.p == who.email.p))
		return found;
	return people_have(people, mapped, &judge->scratch, err);
}

static bool is_as_wanted(int wanted, bool fact)
{
	return wanted == WANTED_EITHER || wanted == (fact ? WANTED_TRUE : WANTED_FALSE);
}

static bool is_by_wanted_author(const struct when *when, const struct commit *commit)
{
	return when->bot == WANTED_EITHER ||
	       is_as_wanted(when->bot, commit->author.name.p && identity_is_bot(commit->author));
}

static const struct pull_request *pull_request_of(const struct criteria *criteria)
{
	static const struct pull_request none;

	return criteria->selection ? &criteria->selection->pull_request : &none;
}

static int test_label(struct judge *judge, const struct items *labels, struct error *err)
{
	const struct pull_request *request = pull_request_of(judge->criteria);
	int holds = !labels->n;

	for (size_t i = 0; !holds && i < request->labels.n; i++) {
		struct span label = span_of(request->labels.at[i]);

		holds = items_find(labels, utf8_fold(&judge->scratch, label))
				? 1
				: items_search(labels, label, NULL, err);
	}
	return holds;
}

/*
 * Outside a pull request, the branch that holds the commits counts only while they stay on it. In
 * a push that is the branch pushed to, so no name that a pusher picks relaxes what lands.
 */
static const char *topic_of(const struct criteria *criteria)
{
	const struct selection *selection = criteria->selection;
	const struct proposal *proposal = criteria->proposal;

	if (!selection || criteria->context == CONTEXT_AUDIT ||
	    criteria->context == CONTEXT_MERGE_QUEUE)
		return NULL;
	if (!proposal)
		return selection->message ? criteria->branch : NULL;
	if ((selection->trust.is_gate && !proposal->is_topic) ||
	    span_equal(span_of(proposal->branch), span_of(selection->receiver.default_branch)))
		return NULL;
	return proposal->branch;
}

static int test_text(const struct items *patterns, struct span text, struct error *err)
{
	return !patterns->n || !text.p ? !patterns->n : items_search(patterns, text, NULL, err);
}

static int test_source(const struct criteria *criteria, const struct items *globs,
		       struct error *err)
{
	if (!globs->n)
		return 1;
	if (criteria->context != CONTEXT_PULL_REQUEST)
		return policy_topic_matches(criteria->policy, globs, topic_of(criteria), err);
	if (!criteria->proposal || pull_request_of(criteria)->is_from_fork)
		return 0;
	return test_text(globs, span_of(criteria->proposal->branch), err);
}

/* The subject lacks what a forge adds, so that a squash keeps its verdict. */
static int test_title(const struct items *patterns, const struct commit *commit, struct error *err)
{
	int holds = test_text(patterns, commit->title, err);

	return holds ? holds : test_text(patterns, commit->subject, err);
}

static int test_paths(struct judge *judge, const struct commit *commit, const struct items *globs,
		      struct error *err)
{
	struct paths paths = { 0 };
	int holds;

	if (!globs->n)
		return 1;
	/* A merge that has own changes is known by them, not by what it brings in. */
	if (commit->kind == KIND_MERGE && judge->queries->own_changes &&
	    judge->queries->own_changes(judge->queried, &paths, err) < 0)
		return -1;
	holds = judge->queries->changed_paths(judge->queried, paths.n > 0, &paths, err);
	if (holds > 0)
		holds = paths.n > 0;
	for (size_t i = 0; holds > 0 && i < paths.n; i++)
		holds = items_search(globs, paths.at[i], NULL, err);
	return holds;
}

static bool is_before(const struct criteria *criteria, size_t index, const struct commit *commit,
		      const struct oid *id)
{
	const struct cutoff *cutoff = criteria->cutoffs && id ? &criteria->cutoffs[index] : NULL;

	/* A contributor chooses a commit's date, so a date excuses only history that has landed. */
	if (cutoff && cutoff->by_date)
		return criteria->context == CONTEXT_AUDIT && commit->time &&
		       commit->time < cutoff->date;
	return cutoff && !map_find(&cutoff->later, oid_bytes(id));
}

static int test_override(struct judge *judge, size_t index, const struct commit *commit,
			 const struct oid *id, struct error *err)
{
	const struct criteria *criteria = judge->criteria;
	const struct when *when = &criteria->policy->overrides.at[index].when;
	const struct mailmap *mailmap =
		override_mailmap(criteria->policy, index, criteria->mailmap);
	bool is_squashed_revert = commit->is_revert && commit->kind == KIND_SQUASH;
	unsigned kinds = 1U << commit->kind | (is_squashed_revert ? 1U << KIND_REVERT : 0);
	int holds = (!when->kind || (when->kind & kinds)) &&
		    (!when->context || chosen(when->context, (int)criteria->context)) &&
		    is_by_wanted_author(when, commit) &&
		    is_as_wanted(when->draft, pull_request_of(criteria)->is_draft) &&
		    (!when->before || is_before(criteria, index, commit, id));

	if (holds > 0)
		holds = test_label(judge, &when->label, err);
	if (holds > 0)
		holds = test_source(criteria, &when->source_branch, err);
	if (holds > 0)
		holds = test_text(&when->message, commit->message, err);
	if (holds > 0)
		holds = test_text(&when->branch, span_of(criteria->branch), err);
	if (holds > 0)
		holds = test_person(judge, mailmap, &when->author, commit->author, err);
	if (holds > 0)
		holds = test_person(judge, mailmap, &when->committer, commit->committer, err);
	if (holds > 0)
		holds = test_title(&when->title, commit, err);
	return holds > 0 ? test_paths(judge, commit, &when->paths, err) : holds;
}

static unsigned traits_of(const struct setting *setting, enum context context)
{
	enum severity severity = (enum severity)setting->common.severity;
	const struct rule *rule = setting->rule;

	if (severity == SEVERITY_OFF)
		return 0;
	return rule->traits_under ? rule->traits_under(severity, context) : rule->traits;
}

static bool turns_a_rule_off(const struct ruleset *patch)
{
	VEC_EACH(setting, *patch)
		if (setting->common.severity == SEVERITY_OFF)
			return true;
	return patch->all_off;
}

static const char *reason_of(const struct override *override, struct arena *arena)
{
	if (override->reason)
		return override->reason;
	return arena_format(arena, "The override at %s:%u applies.", override->place.file,
			    override->place.line);
}

static struct active_rules *locked_layer(struct judge *judge, const struct active_rules *all,
					 const struct lock *lock)
{
	const struct criteria *criteria = judge->criteria;
	struct active_rules *layer = ARENA_NEW(&judge->keep, struct active_rules);

	*layer = (struct active_rules){
		.lock = lock,
		.rules.at = ARENA_ARRAY(&judge->keep, struct setting, all->rules.n),
		.traits = lock->traits,
		.prefix = &lock->prefix,
		.reason = all->reason,
	};
	VEC_EACH(setting, all->rules) {
		if (setting->lock != lock)
			continue;
		layer->rules.at[layer->rules.n++] = *setting;
		layer->traits |= traits_of(setting, criteria->context);
		layer->mailmap = setting_mailmap(criteria->policy, setting, criteria->mailmap);
	}
	return layer;
}

static struct active_rules *with_locked_layers(struct judge *judge, struct active_rules *all)
{
	const struct policy *policy = judge->criteria->policy;
	struct active_rules *first = all;

	for (size_t i = policy->locks.n; i-- > 0;) {
		struct active_rules *layer = locked_layer(judge, all, policy->locks.at[i]);

		layer->next = first;
		first = layer;
	}
	return first;
}

/* `matched` has a byte for each override. */
static struct active_rules *build(struct judge *judge, const char *matched, bool for_pull_request)
{
	const struct policy *policy = judge->criteria->policy;
	struct active_rules *active = ARENA_NEW(&judge->keep, struct active_rules);

	active->prefix = &policy->prefix;
	active->mailmap = judge->criteria->mailmap;
	active->rules = for_pull_request ? policy->pull_request : policy->rules;
	for (size_t i = 0; i < policy->overrides.n; i++) {
		const struct override *override = &policy->overrides.at[i];
		const struct ruleset *patch =
			for_pull_request ? &override->pull_request : &override->rules;

		if (!matched[i])
			continue;
		active->rules = ruleset_merge(&judge->keep, &active->rules, patch);
		if (turns_a_rule_off(patch))
			active->reason = reason_of(override, &judge->keep);
	}
	VEC_EACH(setting, active->rules)
		active->traits |= traits_of(setting, judge->criteria->context);
	return with_locked_layers(judge, active);
}

const struct active_rules *active_rules_for(struct judge *judge, const struct commit *commit,
					    const struct oid *id, bool for_pull_request,
					    struct error *err)
{
	const struct policy *policy = judge->criteria->policy;
	size_t count = policy->overrides.n;
	char *matched = arena_alloc(&judge->scratch, count + 1);
	struct map_entry *entry;

	matched[count] = (char)for_pull_request;
	for (size_t i = 0; i < count; i++) {
		const struct place *place = &policy->overrides.at[i].place;
		int holds = test_override(judge, i, commit, id, err);

		if (holds < 0) {
			error_prefix(err, "the override at %s:%u: ", place->file, place->line);
			return NULL;
		}
		matched[i] = (char)holds;
	}
	/* Most commits match the same overrides as the first did. */
	if (judge->combinations.n &&
	    span_equal(judge->combinations.at[0].key, (struct span){ matched, count + 1 }))
		return judge->combinations.at[0].value;
	judge->combinations.arena = &judge->keep;
	entry = map_put(&judge->combinations, (struct span){ matched, count + 1 });
	if (!entry->value)
		entry->value = build(judge, matched, for_pull_request);
	return entry->value;
}
