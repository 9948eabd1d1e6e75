#include "commitgate/dco/dco.h"
#include "commitgate/judge/selection.h"
#include "commitgate/rules/rules.h"

/* A commit that a request holds and the audited history lacks. */
struct source_commit {
	const struct walk_node *node;
	const struct verdict *verdict;
	size_t order;			   /* Newest first. */
	const struct verdict *last_squash; /* The last squash that was found to hold it. */
};

struct search {
	struct outcome *outcome;
	struct repo *repo;
	struct pass pass; /* Runs only the sign-off rule. */
	struct arena scratch;
	struct map heads;	  /* From a request's number to its ref. */
	struct verdicts squashes; /* Those to look behind. */
	struct map nodes;	  /* From an id to its `source_commit`. */
};

/* refs/pull/7/head and refs/merge-requests/7/head, also under a remote, and refs/remotes/X/pr/7. */
static struct span request_number(const char *ref)
{
	static const char *const kinds[] = { "pull", "merge-requests", "pr", NULL };
	struct span rest = span_of(ref), part, number;

	while (span_next(&rest, '/', &part))
		if (span_index(part, kinds) >= 0 && (number = span_while(rest, ascii_is_digit)).n &&
		    (number.n == rest.n || span_equal(span_skip(rest, number.n), SPAN("/head"))))
			return number;
	return NO_SPAN;
}

static bool is_unsigned(const struct verdict *verdict)
{
	for (const struct finding *finding = verdict_findings(verdict); finding;
	     finding = finding->next)
		if (finding->rule == &rule_signoff && finding_state(finding) == FINDING_OPEN &&
		    finding->repair != REPAIR_MAILMAP)
			return true;
	return false;
}

static void conclude(struct search *search, struct verdict *squash,
		     const struct verdict *oldest_unsigned)
{
	struct outcome *outcome = search->outcome;
	const struct setting *signoff = search->pass.criteria.only;
	struct sources *sources = squash->detail->sources;
	size_t count = sources->unsigned_commits.n;
	struct finding *finding;

	sources->signed_at_source = is_unsigned(squash) && sources->count && !count;
	outcome->sources.signed_at_source += sources->signed_at_source;
	if (!oldest_unsigned || is_unsigned(squash))
		return;
	outcome->sources.hiding_unsigned++;
	finding = finding_new(
		outcome->arena,
		(struct finding){
			.rule = &rule_signoff,
			.name = signoff->name,
			.code = "unsigned-source",
			.severity = (enum severity)signoff->common.severity,
			.repair = REPAIR_SIGN_OFF,
			.line = 1,
			.column = 1,
			.message = arena_format(
				outcome->arena,
				"the squash is signed, but hides %zu unsigned commit%s of %s, %s "
				"%s by %s",
				count, plural(count), sources->ref,
				count > 1 ? "the first being" : "namely",
				oid_short(&oldest_unsigned->id).text,
				identity_format(outcome->arena, oldest_unsigned->author->written)),
			.fix = signoff_takes_remediation(signoff->options)
				       ? "Each author can sign off in a new commit, which "
					 "'commitgate remediate' "
					 "drafts when given that ref."
				       : "Get the agreement of those commits' authors, and record "
					 "it in a "
					 "waiver.",
		});
	findings_append(&squash->detail->findings, finding);
}

static const struct ref *head_of(const struct search *search, const struct verdict *verdict)
{
	return map_get(&search->heads, verdict->detail->request);
}

static int compare_order(const void *left, const void *right)
{
	const struct source_commit *a = left, *b = right;

	return (a->order > b->order) - (a->order < b->order);
}

static void weigh_sources(struct search *search, struct verdict *squash)
{
	const struct ref *head = head_of(search, squash);
	struct arena *arena = search->outcome->arena;
	struct sources *sources = squash->detail->sources = ARENA_NEW(arena, struct sources);
	VEC(struct source_commit) lacking = { 0 };
	struct oid_list stack = { 0 };

	sources->ref = arena_copy(arena, span_of(head->name)).p;
	VEC_PUSH(stack, head->commit);
	while (stack.n) {
		struct source_commit *source =
			map_get(&search->nodes, oid_bytes(&stack.at[--stack.n]));

		if (!source || source->last_squash == squash)
			continue;
		source->last_squash = squash;
		for (size_t i = 0; i < source->node->parent_count; i++)
			VEC_PUSH(stack, source->node->parents[i]->id);
		/* The request of a backported squash also holds other squashes, from its own base.
		 */
		if (source->verdict->kind == KIND_SQUASH || source->verdict->kind == KIND_MERGE)
			continue;
		sources->count++;
		if (is_unsigned(source->verdict))
			VEC_PUSH(lacking, *source);
	}
	VEC_SORT(lacking, compare_order);
	sources->unsigned_commits.at = ARENA_ARRAY(arena, struct oid, lacking.n);
	VEC_EACH(source, lacking)
		sources->unsigned_commits.at[sources->unsigned_commits.n++] = source->verdict->id;
	conclude(search, squash, lacking.n ? lacking.at[lacking.n - 1].verdict : NULL);
	VEC_RELEASE(lacking);
	VEC_RELEASE(stack);
}

static int walk_anew(struct search *search, const struct range *range, struct error *err)
{
	walk_release(&search->pass.walk);
	return pass_run(&search->pass, search->repo, range, &search->scratch, err);
}

/* Lists the squashes that have a ref, but for those that an override exempts from the rule. */
static int find_squashes(struct search *search, struct error *err)
{
	struct outcome *outcome = search->outcome;
	struct map by_id = { .arena = &search->scratch };
	struct range range = { .tips_only = true };
	int status;

	VEC_EACH(verdict, outcome->verdicts) {
		if (!(*verdict)->detail || !(*verdict)->detail->request.n)
			continue;
		outcome->sources.squashes++;
		if (!head_of(search, *verdict)) {
			outcome->sources.without_ref++;
			continue;
		}
		map_put(&by_id, oid_bytes(&(*verdict)->id))->value = *verdict;
		VEC_PUSH(range.include, (*verdict)->id);
	}
	search->pass.criteria.cutoffs = outcome->cutoffs;
	status = walk_anew(search, &range, err);
	/* The `before` conditions were worked out for landed commits, not for their sources. */
	search->pass.criteria.cutoffs = NULL;
	VEC_EACH(node, search->pass.walk.commits)
		if (!status && !verdict_at(*node)->reason)
			VEC_PUSH(search->squashes, map_get(&by_id, oid_bytes(&(*node)->id)));
	range_release(&range);
	return status;
}

/* One walk serves all the requests, since each on its own would read much of its base again. */
static int judge_sources(struct search *search, struct error *err)
{
	struct range range = { .exclude = search->outcome->selection->range.include };
	struct verdicts verdicts = { 0 };
	int status;

	VEC_EACH(squash, search->squashes)
		VEC_PUSH(range.include, head_of(search, *squash)->commit);
	status = walk_anew(search, &range, err);
	VEC_RELEASE(range.include);
	if (status < 0)
		return error_prefix(err, "behind the squashes: ");
	VEC_EACH(node, search->pass.walk.commits) {
		struct source_commit *source = ARENA_NEW(&search->scratch, struct source_commit);

		*source = (struct source_commit){ .node = *node,
						  .verdict = verdict_at(*node),
						  .order = verdicts.n };
		VEC_PUSH(verdicts, verdict_at(*node));

		map_put(&search->nodes, oid_bytes(&(*node)->id))->value = source;
	}
	remediations_apply(&verdicts, &verdicts, &search->scratch);
	remediations_apply(&verdicts, &search->outcome->verdicts, &search->scratch);
	VEC_RELEASE(verdicts);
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

static int look_behind(struct search *search, const struct ref_list *refs, struct error *err)
{
	search->heads.arena = search->nodes.arena = &search->scratch;
	VEC_EACH(ref, *refs)
		if (request_number(ref->name).n &&
		    !span_starts(span_of(ref->name), SPAN("refs/heads/")))
			map_put(&search->heads, request_number(ref->name))->value = ref;
	if (find_squashes(search, err) < 0 || judge_sources(search, err) < 0)
		return -1;
	VEC_EACH(squash, search->squashes)
		weigh_sources(search, *squash);
	if (search->outcome->sources.without_ref)
		advise_fetch(search->outcome);
	return 0;
}

int sources_judge(struct outcome *outcome, struct repo *repo, unsigned jobs, struct error *err)
{
	struct search search = {
		.outcome = outcome,
		.repo = repo,
		.pass = { .criteria =
				  criteria_of(outcome, outcome->selection->proposals.at[0].target),
			  .options.jobs = jobs }
	};
	struct ref_list refs = { 0 };
	int status;

	/* Work in progress and fixups are what a squash is there to hide. */
	search.pass.criteria.only = policy_signoff(&outcome->inputs->policy);
	if (!search.pass.criteria.only) {
		error_set(err, "usage",
			  "--sources looks for sign-offs, which this policy does not require");
		return error_hint(err, "Add '--policy dco', or 'dco' to the policy's 'extends'.");
	}
	outcome->sources.wanted = true;
	status = repo_refs(repo, "refs/*[0-9]*", &refs, err);
	if (!status)
		status = look_behind(&search, &refs, err);
	walk_release(&search.pass.walk);
	arena_release(&search.scratch);
	VEC_RELEASE(search.squashes);
	VEC_RELEASE(refs);
	return status;
}
