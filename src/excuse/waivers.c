#include "commitgate/excuse/excuse.h"

/* Waivers are found by this much of an id, which each of them has. */
enum {
	KEY_LENGTH = 7
};

struct candidate {
	const struct waiver *waiver;
	struct excuse excuse;
	struct candidate *same_key;
	bool in_range, used;
	const char *locked; /* A rule whose finding it names but may not excuse, or NULL. */
};

static bool covers(const struct waiver *waiver, const struct finding *finding)
{
	VEC_EACH(rule, waiver->rules)
		if (span_equal_nocase(rule->text, span_of(finding->name)) ||
		    (finding->rule && span_equal(rule->folded, span_of(finding->rule->id))))
			return true;
	return !waiver->rules.n;
}

/* A proposer can search for a new commit whose id starts with a few given digits. */
static int may_excuse(struct outcome *outcome, const struct waiver *waiver,
		      const struct verdict *verdict, struct repo *repo, struct error *err)
{
	const struct trust *trust = &outcome->selection->trust;
	struct oid trusted = trust->revision;
	int is_known;

	if (!trust->is_gate || !strcmp(waiver->commit, oid_hex(&verdict->id).text))
		return 1;
	is_known = oid_is_zero(&trusted)
			   ? 0
			   : range_reaches(repo, &(struct oid_list){ .at = &trusted, .n = 1 },
					   &verdict->id, err);
	if (!is_known)
		VEC_PUSH(outcome->notes, arena_format(outcome->arena,
						      "The waiver for %s was not applied: a commit "
						      "that has not landed needs its full id.",
						      waiver->commit));
	return is_known;
}

/* `verdict` is the waived commit. The findings are its own, or of the squash that hides it. */
static int excuse(struct outcome *outcome, struct candidate *candidate,
		  const struct verdict *verdict, struct finding *findings, struct repo *repo,
		  struct error *err)
{
	const struct waiver *waiver = candidate->waiver;
	int allowed = may_excuse(outcome, waiver, verdict, repo, err);
	struct oid unused;

	candidate->in_range = true;
	if (allowed <= 0)
		return allowed;
	/* Otherwise a new commit could be made to share a short id with a waived one. */
	if (reader_expand(repo_reader(repo), span_of(waiver->commit), &unused) ==
	    ABBREVIATION_AMBIGUOUS) {
		error_set(err, "invalid-policy", "%s:%u:%u: the waived id %s is ambiguous",
			  waiver->place.file, waiver->place.line, waiver->place.column,
			  waiver->commit);
		return error_hint(err, "Give more digits of the id.");
	}
	for (struct finding *finding = findings; finding; finding = finding->next) {
		bool is_about_it =
			findings == verdict_findings(verdict) || finding->source == verdict;

		if (!is_about_it || finding_state(finding) != FINDING_OPEN ||
		    !covers(waiver, finding))
			continue;
		if (policy_may_excuse(&outcome->inputs->policy, waiver, finding->name)) {
			finding->excuse = &candidate->excuse;
			candidate->used = true;
		} else if (!candidate->locked) {
			candidate->locked = finding->name;
			VEC_PUSH(outcome->notes, arena_format(outcome->arena,
							      "The waiver for %s does not excuse "
							      "'%s', which the base policy locks.",
							      waiver->commit, finding->name));
		}
	}
	return 0;
}

static int apply_to(struct outcome *outcome, const struct map *by_key,
		    const struct verdict *verdict, struct finding *findings, struct repo *repo,
		    struct error *err)
{
	struct oid_text id = oid_hex(&verdict->id);

	for (struct candidate *match = map_get(by_key, (struct span){ id.text, KEY_LENGTH }); match;
	     match = match->same_key)
		if (span_starts(span_of(id.text), span_of(match->waiver->commit)) &&
		    excuse(outcome, match, verdict, findings, repo, err) < 0)
			return -1;
	return 0;
}

/*
 * Of a commit outside the range, only an audit of everything can say that it is gone. One of
 * several repositories cannot, since they may share a policy.
 */
static void report_unused(struct outcome *outcome, const struct candidate *candidates, size_t count)
{
	const struct range *range = &outcome->selection->range;
	bool everything = !range->exclude.n && !range->since && !range->first_parent &&
			  !outcome->repository.path;
	struct finding *unused = NULL;

	while (outcome->selection->context == CONTEXT_AUDIT && count--) {
		const struct waiver *waiver = candidates[count].waiver;
		/* A base policy has waivers for the commits of other repositories too. */
		bool is_gone = everything && count >= outcome->inputs->policy.base.waivers;

		if (candidates[count].used || candidates[count].locked ||
		    !(candidates[count].in_range || is_gone))
			continue;
		unused = finding_new(
			outcome->arena,
			(struct finding){ .next = unused,
					  .name = "waivers",
					  .code = "unused",
					  .severity = SEVERITY_WARNING,
					  .message = arena_format(
						  outcome->arena,
						  "%s:%u: the waiver for %s excuses nothing: %s",
						  waiver->place.file, waiver->place.line,
						  waiver->commit,
						  candidates[count].in_range
							  ? "the commit has no such finding"
							  : "the commit is not in this history"),
					  .fix = "Remove the waiver." });
	}
	outcome_add_findings(outcome, unused);
}

int waivers_apply(struct outcome *outcome, struct repo *repo, struct error *err)
{
	const struct policy *policy = &outcome->inputs->policy;
	struct candidate *candidates =
		ARENA_ARRAY(outcome->arena, struct candidate, policy->waivers.n);
	struct map by_key = { .arena = outcome->arena };

	for (size_t i = policy->waivers.n; i-- > 0;) {
		const struct waiver *waiver = &policy->waivers.at[i];
		struct map_entry *entry =
			map_put(&by_key, span_take(span_of(waiver->commit), KEY_LENGTH));

		candidates[i] =
			(struct candidate){ .waiver = waiver,
					    .excuse = { .state = FINDING_WAIVED,
							.reason = waiver->reason,
							.approved_by = waiver->approved_by },
					    .same_key = entry->value };
		entry->value = &candidates[i];
	}
	for (size_t i = 0; by_key.n && i < outcome->verdicts.n; i++) {
		const struct verdict *verdict = outcome->verdicts.at[i];
		struct finding *findings = verdict_findings(verdict);

		if (apply_to(outcome, &by_key, verdict, findings, repo, err) < 0)
			return -1;
		for (const struct finding *finding = findings; finding; finding = finding->next)
			if (finding->source &&
			    apply_to(outcome, &by_key, finding->source, findings, repo, err) < 0)
				return -1;
	}
	report_unused(outcome, candidates, policy->waivers.n);
	return 0;
}
