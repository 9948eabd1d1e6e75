/* One walk holds every topic. Each is then the part of it that lies above the branches below. */
#include "steps.h"

struct place_in_walk {
	const struct walk_node *node;
	size_t order;		      /* Newest first. */
	bool is_branch_tip;	      /* A topic may be stacked on it. */
	const struct proposal *above; /* The last topic that was found to hold it... */
	const struct proposal *below; /* ...and the last whose lower branches do. */
};

struct places {
	struct place_in_walk **at;
	size_t n, capacity;
};

struct survey {
	struct map by_id;
	struct places stack, lower_tips, topic;
};

static void push_parents(struct survey *survey, const struct place_in_walk *place)
{
	for (size_t i = 0; i < place->node->parent_count; i++) {
		struct place_in_walk *parent =
			map_get(&survey->by_id, oid_bytes(&place->node->parents[i]->id));

		if (parent)
			VEC_PUSH(survey->stack, parent);
	}
}

/* A merge can lead around the tip of a lower branch, and into its commits. */
static void drop_lower_commits(struct survey *survey, const struct proposal *proposal)
{
	size_t kept = 0;

	VEC_EACH(tip, survey->lower_tips)
		VEC_PUSH(survey->stack, *tip);
	while (survey->stack.n) {
		struct place_in_walk *place = survey->stack.at[--survey->stack.n];

		if (place->below != proposal)
			push_parents(survey, place);
		place->below = proposal;
	}
	VEC_EACH(place, survey->topic)
		if ((*place)->below != proposal)
			survey->topic.at[kept++] = *place;
	survey->topic.n = kept;
}

static int compare_order(const void *left, const void *right)
{
	const struct place_in_walk *const *a = left, *const *b = right;

	if ((*a)->order == (*b)->order)
		return 0;
	return (*a)->order < (*b)->order ? -1 : 1;
}

static void find_topic(struct survey *survey, const struct proposal *proposal)
{
	struct place_in_walk *tip = map_get(&survey->by_id, oid_bytes(&proposal->tip));
	bool has_merge = false;

	survey->topic.n = survey->lower_tips.n = 0;
	if (tip)
		VEC_PUSH(survey->stack, tip);
	while (survey->stack.n) {
		struct place_in_walk *place = survey->stack.at[--survey->stack.n];

		if (place->above == proposal)
			continue;
		place->above = proposal;
		if (place != tip && place->is_branch_tip) {
			VEC_PUSH(survey->lower_tips, place);
			continue;
		}
		has_merge |= place->node->parent_count > 1;
		VEC_PUSH(survey->topic, place);
		push_parents(survey, place);
	}
	if (has_merge)
		drop_lower_commits(survey, proposal);
	VEC_SORT(survey->topic, compare_order);
}

static int judge_topic(struct outcome *outcome, struct criteria criteria,
		       const struct places *topic, const struct proposal *proposal,
		       struct error *err)
{
	struct judge judge = { .criteria = &criteria, .queries = &no_repository };
	struct branch branch = { .name = span_of(proposal->branch) };
	struct commit stand_in = { 0 };
	struct judgement judgement;
	bool one_author = true;
	int status;

	criteria.branch = proposal->target;
	criteria.proposal = proposal;
	VEC_EACH(place, *topic) {
		const struct verdict *verdict = verdict_at((*place)->node);

		if (verdict->kind == KIND_MERGE)
			continue;
		VEC_PUSH(branch.commits,
			 (struct branch_commit){
				 .id = arena_copy(&judge.scratch,
						  span_of(oid_short(&verdict->id).text)),
				 .title = verdict->detail->title,
				 .is_fixup = verdict->is_fixup });
		one_author &= !stand_in.author.name.p ||
			      span_equal(stand_in.author.email, verdict->author->written.email);
		stand_in.author = verdict->author->written;
	}
	/* An override for an author applies to a branch that is all theirs. */
	if (!one_author)
		stand_in.author = (struct identity){ 0 };
	status = judge_branch(&judge, &branch, &stand_in,
			      outcome->selection->proposals.n > 1 ? proposal->branch : NULL,
			      &judgement, err);
	/* A judge's memory is kept only if it holds findings, as one push may have many topics. */
	outcome_add_findings(outcome, judgement.findings);
	if (!judgement.findings)
		arena_release(&judge.keep);
	VEC_RELEASE(branch.commits);
	judge_finish(&judge, outcome->arena);
	return status;
}

static int judge_topics(struct outcome *outcome, const struct pass *pass, struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct arena arena = { 0 };
	struct survey survey = { .by_id.arena = &arena };
	struct place_in_walk *places =
		ARENA_ARRAY(&arena, struct place_in_walk, pass->walk.commits.n);
	int status = 0;

	for (size_t i = 0; i < pass->walk.commits.n; i++) {
		places[i] = (struct place_in_walk){ .node = pass->walk.commits.at[i], .order = i };
		map_put(&survey.by_id, oid_bytes(&places[i].node->id))->value = &places[i];
	}
	VEC_EACH(id, selection->stacked_on) {
		struct place_in_walk *place = map_get(&survey.by_id, oid_bytes(id));

		if (place)
			place->is_branch_tip = true;
	}
	VEC_EACH(proposal, selection->proposals) {
		if (status < 0 || !proposal->is_topic)
			continue;
		find_topic(&survey, proposal);
		status = judge_topic(outcome, pass->criteria, &survey.topic, proposal, err);
	}
	VEC_RELEASE(survey.stack);
	VEC_RELEASE(survey.lower_tips);
	VEC_RELEASE(survey.topic);
	arena_release(&arena);
	return status;
}

int branches_judge(struct outcome *outcome, struct repo *repo, const struct pass *pass,
		   struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct pass whole = { .criteria = pass->criteria,
			      .options = { .keep_all = true, .drafts = pass->options.drafts },
			      .skip_rules = true };
	struct range range = { .exclude = selection->measured_from.n ? selection->measured_from
								     : selection->range.exclude,
			       .first_parent = selection->range.first_parent };
	int status = 0;

	VEC_EACH(proposal, selection->proposals)
		if (proposal->is_topic && selection->branch_policy.measures_branches)
			VEC_PUSH(range.include, proposal->tip);
	if (range.include.n && !selection->measured_from.n && selection->batches.n == 1)
		status = judge_topics(outcome, pass, err);
	else if (range.include.n &&
		 (status = pass_run(&whole, repo, &range, outcome->arena, err)) == 0)
		status = judge_topics(outcome, &whole, err);
	walk_release(&whole.walk);
	VEC_RELEASE(range.include);
	return status;
}
