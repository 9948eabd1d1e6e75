/* Judges the sign-offs of the commits behind each squash. */
#include "commitgate/judge/selection.h"
#include "commitgate/rules/rules.h"
#include "steps.h"

/* A commit that a request holds and the audited history lacks. */
struct source {
	const struct walk_node *node;
	size_t order;	/* Newest first. */
	size_t visited; /* By the request that was listed in this turn. */
};

struct behind {
	struct pass pass; /* Runs only the sign-off rule. */
	struct squashes squashes;
	struct verdicts verdicts;
	struct map sources; /* From an id to its `struct source`. */
	size_t turn;
};

static void behind_release(void *object)
{
	struct behind *behind = object;

	walk_release(&behind->pass.walk);
	VEC_RELEASE(behind->squashes);
	VEC_RELEASE(behind->verdicts);
}

/* Findings keep their source's verdict, so the outcome owns those. */
static int walk_anew(struct dco *dco, struct behind *behind, const struct range *range)
{
	walk_release(&behind->pass.walk);
	return pass_run(&behind->pass, dco->repo, range, dco->outcome->arena, dco->err);
}

/* Leaves out the squashes that an override exempts from the rule. */
static int drop_exempt(struct dco *dco, struct behind *behind)
{
	struct map exempt = { .arena = &dco->scratch };
	struct range range = { .tips_only = true };
	size_t kept = 0;
	int status;

	VEC_EACH(squash, behind->squashes)
		VEC_PUSH(range.include, squash->verdict->id);
	behind->pass.criteria.cutoffs = dco->outcome->cutoffs;
	status = walk_anew(dco, behind, &range);
	/* The `before` conditions were worked out for landed commits, not for their sources. */
	behind->pass.criteria.cutoffs = NULL;
	range_release(&range);
	if (status < 0)
		return -1;
	VEC_EACH(node, behind->pass.walk.commits)
		if (verdict_at(*node)->reason)
			map_put(&exempt, oid_bytes(&(*node)->id));
	VEC_EACH(squash, behind->squashes)
		if (!map_find(&exempt, oid_bytes(&squash->verdict->id)))
			behind->squashes.at[kept++] = *squash;
	behind->squashes.n = kept;
	return 0;
}

/* One walk serves all the requests, since each on its own would read much of its base again. */
static int judge_sources(struct dco *dco, struct behind *behind)
{
	struct range range = { .exclude = dco->outcome->selection->range.include };
	int status;

	VEC_EACH(squash, behind->squashes)
		for (size_t i = 0; i < squash->heads.n; i++)
			VEC_PUSH(range.include, squash->heads.at[i]->commit);
	/* Many clones lack the files of old requests, which is no reason to give no verdict. */
	behind->pass.unjudged_merge = "It cannot be made again.";
	status = walk_anew(dco, behind, &range);
	VEC_RELEASE(range.include);
	if (status < 0)
		return error_prefix(dco->err, "behind the squashes: ");
	VEC_EACH(node, behind->pass.walk.commits) {
		struct source *source = ARENA_NEW(&dco->scratch, struct source);

		*source = (struct source){ .node = *node, .order = behind->verdicts.n };
		VEC_PUSH(behind->verdicts, verdict_at(*node));
		map_put(&behind->sources, oid_bytes(&(*node)->id))->value = source;
	}
	return 0;
}

/* The first rule that requires a sign-off, be it only in an override; or NULL. */
static const struct setting *find_rule(const struct policy *policy)
{
	const struct setting *found = policy_signoff(policy);

	VEC_EACH(override, policy->overrides)
		VEC_EACH(patch, override->rules)
			if (patch->rule == &rule_signoff &&
			    patch->common.severity != SEVERITY_OFF &&
			    signoff_is_required(patch->options) && setting_outranks(patch, found))
				found = patch;
	return found;
}

struct behind *sources_find(struct dco *dco)
{
	struct outcome *outcome = dco->outcome;
	struct behind *behind = ARENA_NEW(&dco->scratch, struct behind);
	const struct selection *selection = outcome->selection;

	arena_defer(&dco->scratch, behind_release, behind);
	behind->sources.arena = &dco->scratch;
	behind->pass.options.jobs = dco->jobs;
	behind->pass.criteria = criteria_of(
		outcome, selection->proposals.n ? selection->proposals.at[0].target : NULL);
	/* Work in progress and fixups are what a squash is there to hide. */
	behind->pass.criteria.only = find_rule(&outcome->inputs->policy);
	if (!behind->pass.criteria.only) {
		error_set(dco->err, "usage",
			  "--sources looks for sign-offs, which this policy does not require");
		error_hint(dco->err, "Add '--policy dco', or 'dco' to the policy's 'extends'.");
		return NULL;
	}
	outcome->sources.wanted = true;
	if (squashes_find(dco, &behind->squashes) < 0 || drop_exempt(dco, behind) < 0 ||
	    judge_sources(dco, behind) < 0)
		return NULL;
	return behind;
}

const struct verdicts *sources_verdicts(const struct behind *behind)
{
	return &behind->verdicts;
}

static int compare_order(const void *left, const void *right)
{
	size_t a = ((const struct source *)left)->order, b = ((const struct source *)right)->order;

	if (a == b)
		return 0;
	return a < b ? -1 : 1;
}

static void list_request(struct behind *behind, const struct ref *head,
			 struct request_commits *commits)
{
	VEC(struct source) listed = { 0 };
	struct oid_list stack = { 0 };

	behind->turn++;
	commits->n = 0;
	commits->has_base = false;
	VEC_PUSH(stack, head->commit);
	while (stack.n) {
		struct source *source = map_get(&behind->sources, oid_bytes(&stack.at[--stack.n]));

		commits->has_base |= !source;
		if (!source || source->visited == behind->turn)
			continue;
		source->visited = behind->turn;
		VEC_PUSH(listed, *source);
		for (size_t i = 0; i < source->node->parent_count; i++)
			VEC_PUSH(stack, source->node->parents[i]->id);
	}
	VEC_SORT(listed, compare_order);
	VEC_EACH(source, listed)
		VEC_PUSH(*commits, source->node);
	VEC_RELEASE(listed);
	VEC_RELEASE(stack);
}

/* The finding by which the commit lacks a sign-off; a doubt about an address is not that. */
static const struct finding *lack_of_signoff(const struct verdict *verdict, const char *rule)
{
	for (const struct finding *finding = verdict_findings(verdict); finding;
	     finding = finding->next)
		if (!strcmp(finding->name, rule) && !finding->excuse &&
		    finding->repair != REPAIR_MAILMAP)
			return finding;
	return NULL;
}

static struct finding *hidden_finding(struct arena *arena, const char *ref,
				      const struct verdict *source, const struct finding *lack)
{
	const char *id = arena_format(arena, "%s", oid_short(&source->id).text);

	return finding_new(
		arena,
		(struct finding){
			.rule = lack->rule,
			.name = lack->name,
			.code = "unsigned-source",
			.severity = lack->severity,
			.repair = REPAIR_ASK_SIGN_OFF,
			.line = 1,
			.column = 1,
			.message = arena_format(
				arena, "the squash hides the unsigned commit %s of %s, by %s: %s",
				id, ref, identity_format(arena, source->author->written),
				lack->message),
			.fix = finding_takes_remediation(lack)
				       ? arena_format(
						 arena,
						 "Its author can sign off in a new commit, which "
						 "'commitgate remediate --sources' drafts; or "
						 "waive %s.",
						 id)
				       : arena_format(
						 arena,
						 "Get its author's agreement, and record it in a "
						 "waiver for %s.",
						 id),
			.signers = lack->signers,
			.source = source,
		});
}

/* One squash, and what is being found behind it. */
struct weighing {
	struct verdict *squash;
	const struct finding *own_lack; /* NULL if the squash is signed. */
	struct finding **end;		/* Of the squash's findings. */
};

static int weigh_source(struct dco *dco, const struct declarations *all, struct weighing *weighing,
			const struct verdict *source, const struct finding *lack)
{
	struct sources *sources = weighing->squash->detail->sources;
	struct finding *finding = hidden_finding(dco->outcome->arena, sources->ref, source, lack);

	/* Signing off the squash is signing off one's own part of it. */
	if (declarations_settle(dco, all, &weighing->squash->id, finding) < 0)
		return -1;
	if (finding->excuse)
		return 0;
	sources->unsigned_commits.at[sources->unsigned_commits.n++] = source->id;
	/* So one finding is enough for someone who has signed neither. */
	if (weighing->own_lack && dco_can_remediate(weighing->own_lack, source->author->written))
		return 0;
	*weighing->end = finding;
	weighing->end = &finding->next;
	return 0;
}

static int weigh_request(struct dco *dco, const struct behind *behind,
			 const struct declarations *all, struct verdict *squash,
			 const struct request_commits *commits)
{
	const char *rule = behind->pass.criteria.only->name;
	struct weighing weighing = { squash, lack_of_signoff(squash, rule),
				     &squash->detail->findings };
	struct sources *sources = squash->detail->sources;
	bool has_unjudged = false;

	while (*weighing.end)
		weighing.end = &(*weighing.end)->next;
	sources->unsigned_commits.at = ARENA_ARRAY(dco->outcome->arena, struct oid, commits->n);
	VEC_EACH(node, *commits) {
		const struct verdict *source = verdict_at(*node);
		const struct finding *lack = lack_of_signoff(source, rule);

		has_unjudged |= source->reason == behind->pass.unjudged_merge;
		/* The request of a backport also holds other squashes, from its own base. */
		if (source->kind == KIND_SQUASH || (source->kind == KIND_MERGE && source->reason))
			continue;
		sources->count++;
		if (lack && weigh_source(dco, all, &weighing, source, lack) < 0)
			return -1;
	}
	sources->signed_at_source = weighing.own_lack && sources->count &&
				    !sources->unsigned_commits.n && !has_unjudged;
	if (has_unjudged)
		dco->outcome->sources.with_unjudged_merge++;
	if (sources->signed_at_source)
		dco->outcome->sources.signed_at_source++;
	if (!weighing.own_lack && sources->unsigned_commits.n)
		dco->outcome->sources.hiding_unsigned++;
	return 0;
}

static int report_squash(struct dco *dco, struct behind *behind, const struct declarations *all,
			 const struct squash *squash, struct request_commits *commits)
{
	struct arena *arena = dco->outcome->arena;
	struct detail *detail = squash->verdict->detail;

	for (size_t i = 0; i < squash->heads.n; i++) {
		int plausible = 1;

		list_request(behind, squash->heads.at[i], commits);
		/* With no commits, the request has landed as it was, and hides nothing. */
		if (commits->n)
			plausible = request_is_plausible(dco, squash->verdict, commits);
		if (plausible < 0)
			return error_prefix(dco->err, "behind the squashes: ");
		if (!plausible)
			continue;
		detail->sources = ARENA_NEW(arena, struct sources);
		detail->sources->ref = arena_copy(arena, span_of(squash->heads.at[i]->name)).p;
		return weigh_request(dco, behind, all, squash->verdict, commits);
	}
	dco->outcome->sources.unrelated++;
	return 0;
}

static void advise_fetch(struct outcome *outcome)
{
	const char *text = arena_format(
		outcome->arena,
		"%zu of %zu squashes had no ref, so what is behind them was not judged. "
		"Fetch the refs:",
		outcome->sources.without_ref, outcome->sources.squashes);
	const char *command = "git fetch origin '+refs/pull/*/head:refs/pull/*/head' "
			      "'+refs/merge-requests/*/head:refs/merge-requests/*/head'";

	VEC_PUSH(outcome->advice, (struct advice){ .text = text, .command = command });
}

static void note_unjudged(struct outcome *outcome)
{
	VEC_PUSH(outcome->notes,
		 arena_format(
			 outcome->arena,
			 "Behind %zu of %zu squashes is a merge that could not be made again, so "
			 "its own changes were not judged. If this clone is partial, audit in one "
			 "that was made without --filter.",
			 outcome->sources.with_unjudged_merge, outcome->sources.squashes));
}

int sources_report(struct dco *dco, struct behind *behind, const struct declarations *all)
{
	struct request_commits commits = { 0 };
	int status = 0;

	for (size_t i = 0; !status && i < behind->squashes.n; i++)
		status = report_squash(dco, behind, all, &behind->squashes.at[i], &commits);
	VEC_RELEASE(commits);
	if (dco->outcome->sources.without_ref)
		advise_fetch(dco->outcome);
	if (dco->outcome->sources.with_unjudged_merge)
		note_unjudged(dco->outcome);
	return status;
}
