#include "when.h"

/* Each test returns 1 if its condition holds or is not given, 0 if not, and -1 on error. */

static int is_one_of(const struct items *people, struct identity who, struct arena *scratch,
		     struct error *err)
{
	struct span forms[] = { who.name, who.email, span_of(identity_format(scratch, who)) };
	int found = 0;

	for (size_t i = 0; !found && i < COUNT_OF(forms); i++)
		found = items_find(people, utf8_fold(scratch, forms[i]))
				? 1
				: items_search(people, forms[i], NULL, err);
	return found;
}

static int test_person(struct judge *judge, const struct items *people, struct identity who,
		       struct error *err)
{
	struct identity mapped;
	int found;

	if (!people->n || !who.name.p)
		return !people->n;
	found = is_one_of(people, who, &judge->scratch, err);
	mapped = mailmap_resolve(judge->court->mailmap, &judge->scratch, who);
	if (found || (mapped.name.p == who.name.p && mapped.email.p == who.email.p))
		return found;
	return is_one_of(people, mapped, &judge->scratch, err);
}

static int test_text(const struct items *patterns, struct span text, struct error *err)
{
	return !patterns->n || !text.p ? !patterns->n : items_search(patterns, text, NULL, err);
}

static int test_paths(struct judge *judge, const struct items *globs, struct error *err)
{
	struct paths paths = { 0 };
	int holds;

	if (!globs->n)
		return 1;
	holds = judge->host->changed_paths(judge->host_self, false, &paths, err);
	if (holds > 0)
		holds = paths.n > 0;
	for (size_t i = 0; holds > 0 && i < paths.n; i++)
		holds = items_search(globs, paths.at[i], NULL, err);
	return holds;
}

static bool is_before(const struct court *court, size_t index, const struct commit *commit,
		      const struct oid *id)
{
	const struct era *era = court->eras && id ? &court->eras[index] : NULL;

	/* A contributor chooses a commit's date, so a date excuses only history that has landed. */
	if (era && era->by_date)
		return court->context == CONTEXT_AUDIT && commit->time && commit->time < era->date;
	return era && !map_find(&era->later, oid_bytes(id));
}

static int test_override(struct judge *judge, size_t index, const struct commit *commit,
			 const struct oid *id, struct error *err)
{
	const struct court *court = judge->court;
	const struct when *when = &court->policy->overrides.at[index].when;
	unsigned kinds =
		1U << commit->kind | (unsigned)(commit->is_revert && commit->kind == KIND_SQUASH)
					     << KIND_REVERT;
	int holds = (!when->kind || (when->kind & kinds)) &&
		    (!when->context || chosen(when->context, (int)court->context)) &&
		    (!when->before || is_before(court, index, commit, id));

	if (holds > 0)
		holds = test_text(&when->branch, span_of(court->branch), err);
	if (holds > 0)
		holds = test_person(judge, &when->author, commit->author, err);
	if (holds > 0)
		holds = test_person(judge, &when->committer, commit->committer, err);
	if (holds > 0)
		holds = test_text(&when->title, commit->title, err);
	return holds > 0 ? test_paths(judge, &when->paths, err) : holds;
}

static unsigned traits_of(const struct setting *setting, enum context context)
{
	bool is_local = context == CONTEXT_COMMIT_MSG || context == CONTEXT_PRE_PUSH;

	if (setting->common.severity == SEVERITY_OFF)
		return 0;
	/* Where a fixup can land with a mere warning, its prefix must not excuse it from the rest.
	 */
	if (setting->common.severity == SEVERITY_WARNING && !is_local)
		return setting->rule->traits & ~(unsigned)TRAIT_REJECTS_FIXUPS;
	return setting->rule->traits;
}

/* `matched` has a byte for each override. */
static struct docket *build(struct judge *judge, const char *matched, bool for_pull_request)
{
	const struct policy *policy = judge->court->policy;
	struct docket *docket = ARENA_NEW(&judge->keep, struct docket);

	docket->rules = for_pull_request ? policy->pull_request : policy->rules;
	for (size_t i = 0; i < policy->overrides.n; i++) {
		const struct override *override = &policy->overrides.at[i];
		const struct ruleset *patch =
			for_pull_request ? &override->pull_request : &override->rules;

		if (!matched[i])
			continue;
		docket->rules = ruleset_merge(&judge->keep, &docket->rules, patch);
		VEC_EACH(setting, *patch)
			if (setting->common.severity == SEVERITY_OFF)
				docket->reason =
					override->reason
						? override->reason
						: arena_format(&judge->keep,
							       "The override at %s:%u applies.",
							       override->place.file,
							       override->place.line);
	}
	VEC_EACH(setting, docket->rules)
		docket->traits |= traits_of(setting, judge->court->context);
	return docket;
}

const struct docket *docket_for(struct judge *judge, const struct commit *commit,
				const struct oid *id, bool for_pull_request, struct error *err)
{
	const struct policy *policy = judge->court->policy;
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
	if (judge->dockets.n &&
	    span_equal(judge->dockets.at[0].key, (struct span){ matched, count + 1 }))
		return judge->dockets.at[0].value;
	judge->dockets.arena = &judge->keep;
	entry = map_put(&judge->dockets, (struct span){ matched, count + 1 });
	if (!entry->value)
		entry->value = build(judge, matched, for_pull_request);
	return entry->value;
}
