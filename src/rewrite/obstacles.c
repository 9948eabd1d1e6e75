/* What would be lost if a commit got a new id. */
#include "commitgate/base/file.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rules.h"
#include "commitgate/rules/signers.h"
#include "private.h"

enum {
	GRAFTS_LIMIT = 256 * MEBIBYTE
};

/* `what` names something that depends on the commit's id. The first reason stands. */
static void pin(const struct topic *topic, struct topic_commit *commit, const char *what)
{
	if (commit && !commit->obstacle)
		commit->obstacle = arena_format(topic->arena, "change the id of %s, which %s",
						oid_short(&commit->id).text, what);
}

static bool verifies_signatures(const struct setting *setting)
{
	return setting->rule == &rule_signature && setting->common.severity != SEVERITY_OFF;
}

static enum signed_by signer_of(const struct topic_commit *commit, const struct policy *policy)
{
	if (commit->committed_by_user)
		return SIGNED_BY_USER;
	if (!identity_is_forge(commit->commit.committer))
		return SIGNED_BY_OTHER;
	/* Another person's commit would then fail, and only they could repair it. */
	if (!commit->is_own && policy_has_setting(policy, verifies_signatures))
		return SIGNED_BY_OTHER;
	return SIGNED_BY_FORGE;
}

static void read_signatures(const struct topic *topic, struct topic_commit *commit,
			    const struct policy *policy)
{
	struct span rest = commit->commit.object;
	struct arena *arena = topic->arena;
	const char *problem;
	struct field field;

	while (field_next(&rest, &field)) {
		if (field_is_signature(&field))
			commit->signed_by = signer_of(commit, policy);
		/* A merge keeps the signed tag that it merged, which names a parent. */
		if (span_eat(&field.text, SPAN("mergetag object ")))
			pin(topic, topic_find_cited(topic, span_while(field.text, ascii_is_hex)),
			    "a signed tag names");
	}
	if (commit->signed_by == SIGNED_BY_OTHER)
		commit->obstacle = arena_format(arena, "drop the signature of %s from %s",
						identity_format(arena, commit->commit.committer),
						oid_short(&commit->id).text);
	else if (commit->signed_by == SIGNED_BY_USER && (problem = sign_find_problem(commit)))
		commit->obstacle =
			arena_format(arena, "have to sign %s again, and git would then lose %s",
				     oid_short(&commit->id).text, problem);
}

/* Where the policy refuses remediations, only a new message can add the sign-off. */
static struct map list_irremediable(const struct topic *topic, const struct outcome *outcome)
{
	struct map ids = { .arena = topic->arena };

	VEC_EACH(verdict, outcome->verdicts)
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			if (finding->signers && !finding_takes_remediation(finding))
				map_put(&ids, oid_bytes(&(*verdict)->id));
	return ids;
}

static void pin_remediated(const struct topic *topic, const struct topic_commit *commit,
			   const struct map *irremediable)
{
	struct span rest = commit->commit.message;
	struct remediation line;

	while (remediation_next(&rest, &line)) {
		struct topic_commit *target = topic_find_cited(topic, line.target);

		if (target && !map_find(irremediable, oid_bytes(&target->id)))
			pin(topic, target, "a remediation cites");
	}
}

static void pin_excused(const struct topic *topic, const struct outcome *outcome)
{
	static const char *const excusers[] = { [FINDING_WAIVED] = "a waiver names",
						[FINDING_BASELINED] = "the baseline names",
						[FINDING_REMEDIATED] = "a remediation cites" };

	VEC_EACH(waiver, outcome->inputs->policy.waivers)
		pin(topic, topic_find_cited(topic, span_of(waiver->commit)),
		    excusers[FINDING_WAIVED]);
	VEC_EACH(verdict, outcome->verdicts)
		for (const struct finding *finding = verdict_findings(*verdict); finding;
		     finding = finding->next)
			if (finding->excuse)
				pin(topic, topic_find(topic, &(*verdict)->id),
				    excusers[finding_state(finding)]);
}

/* Each line of this file of git's starts with the id of a commit whose parents it overrides. */
static int pin_listed(const struct topic *topic, const char *file, const char *what,
		      struct error *err)
{
	const char *path = path_join(topic->arena, repo_common_dir(topic->repo), file);
	struct span text = NO_SPAN, line;

	if (file_read(topic->arena, path, GRAFTS_LIMIT, &text, err) < 0)
		return -1;
	while (span_next_line(&text, &line))
		pin(topic, topic_find_cited(topic, span_while(line, ascii_is_hex)), what);
	return 0;
}

static int pin_replaced(const struct topic *topic, struct error *err)
{
	struct ref_list refs = { 0 };
	int status = repo_refs(topic->repo, "refs/replace/*", &refs, err);

	VEC_EACH(ref, refs)
		pin(topic, topic_find_cited(topic, span_of(path_name(ref->name))),
		    "'git replace' has replaced");
	VEC_RELEASE(refs);
	return status;
}

static void spread_blockers(const struct topic *topic)
{
	for (size_t i = topic->commits.n; i-- > 0;) {
		struct topic_commit *commit = topic->commits.at[i];

		/* The highest is the one to know of: all that lies above it is free. */
		if (!commit->blocker && commit->obstacle)
			commit->blocker = commit;
		for (size_t j = 0; commit->blocker && j < commit->header.parent_count; j++)
			if (commit->parents[j] && !commit->parents[j]->blocker)
				commit->parents[j]->blocker = commit->blocker;
	}
}

int obstacles_find(struct topic *topic, const struct outcome *outcome, struct error *err)
{
	struct map irremediable = list_irremediable(topic, outcome);

	VEC_EACH(commit, topic->commits) {
		read_signatures(topic, *commit, &outcome->inputs->policy);
		pin_remediated(topic, *commit, &irremediable);
	}
	pin_excused(topic, outcome);
	if (pin_listed(topic, "shallow", "is where this shallow clone ends", err) < 0 ||
	    pin_listed(topic, "info/grafts", "has a graft", err) < 0 ||
	    pin_replaced(topic, err) < 0)
		return -1;
	spread_blockers(topic);
	return 0;
}
