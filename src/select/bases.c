/*
 * Which commits may be left out. A commit is left out only on the word of a branch that the
 * proposer could not have put it on without passing the same rules.
 */
#include "branches.h"
#include "commitgate/repo/walk.h"

/* On one's own machine: work that was published, or that the default branch has here. */
static bool has_landed(const struct selector *to, const struct known_branch *branch,
		       const struct known_branch *target)
{
	bool is_target = is_same_name(branch->name, target->name);
	bool is_published = branch->remote || !to->selection->receiver.remote;

	if (branch->remote && (branch->is_default || is_target))
		return branch_is_lasting(branch);
	if (branch->is_default)
		return !is_target;
	return branch->traits.is_long_lived && is_published && !branch_is_lasting(target);
}

static bool has_same_rules(const struct known_branch *branch, const struct known_branch *target)
{
	return span_equal(branch->traits.rules, target->traits.rules);
}

static bool vouches_on_server(const struct known_branch *branch, const struct known_branch *target)
{
	bool is_topic = !branch->traits.is_long_lived || branch->traits.is_topic_to_base;

	if (branch->is_default)
		return true;
	/* A topic may hold commits from before the policy was what it is now. */
	if (is_topic && branch_is_lasting(target))
		return false;
	return has_same_rules(branch, target);
}

/* Whether the commits of `branch` need no judging on their way to `target`. */
static bool vouches(const struct selector *to, const struct known_branch *branch,
		    const struct known_branch *target)
{
	switch (to->selection->context) {
	case CONTEXT_PRE_RECEIVE:
		return vouches_on_server(branch, target);
	case CONTEXT_PRE_PUSH:
		if (is_same_name(branch->remote, to->selection->receiver.remote))
			return has_same_rules(branch, target) || branch_is_lasting(branch);
		return has_landed(to, branch, target);
	case CONTEXT_CHECK:
		return has_landed(to, branch, target);
	default:
		return false;
	}
}

/* Tracking one of a remote's topics must not carry its commits onto a lasting branch there. */
static bool tracked_vouches(const struct selector *to, const struct proposal *proposal,
			    const struct known_branch *target)
{
	const struct selection *selection = to->selection;
	const char *remote = selection->receiver.remote;

	if (selection->context != CONTEXT_PRE_PUSH || !remote || !branch_is_lasting(target))
		return true;
	return !span_starts(span_of(proposal->tracked), span_of(branch_ref(to, remote, "")));
}

/* Equal for targets that may share a walk, in which the old tip of each vouches for all. */
static struct span batch_key(const struct selector *to, const struct known_branch *target)
{
	const struct branch_traits *traits = &target->traits;
	bool vouches_for_peers = to->selection->receiver.is_here && !traits->is_topic_to_base;
	bool stands_alone = (traits->is_long_lived && !vouches_for_peers) ||
			    (target->name && to->selection->branch_policy.reads_names);

	return span_of(arena_format(to->arena, "%d %s %.*s", branch_is_lasting(target),
				    stands_alone ? target->name : "", SPAN_ARG(traits->rules)));
}

static void add_batch(const struct selector *to, const struct known_branches *known,
		      const struct known_branch *target, const struct proposal *first)
{
	struct selection *selection = to->selection;
	struct batch batch = { .first = first, .range = selection->range };

	batch.range.include = batch.range.exclude = (struct oid_list){ 0 };
	oid_list_extend(&batch.range.exclude, &selection->range.exclude);
	VEC_EACH(branch, *known)
		if (vouches(to, branch, target))
			VEC_PUSH(batch.range.exclude, branch->tip);
	VEC_PUSH(selection->batches, batch);
}

/* For reports, which show one range. */
static void keep_common_exclusions(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct map counts = { .arena = to->arena };

	if (selection->batches.n)
		selection->range.exclude.n = 0;
	VEC_EACH(batch, selection->batches) {
		oid_list_unique(&batch->range.include);
		oid_list_unique(&batch->range.exclude);
		VEC_EACH(id, batch->range.exclude)
			if (++map_put(&counts, oid_bytes(id))->count == selection->batches.n)
				VEC_PUSH(selection->range.exclude, *id);
	}
}

/* Topics that are pushed as a stack each answer for their own commits, as if pushed in turn. */
static int leave_out_lower_topics(const struct selector *to, const struct known_branches *targets)
{
	struct selection *selection = to->selection;
	struct map by_tip = { .arena = to->arena };
	int status = 0;

	for (size_t i = 0; i < targets->n; i++)
		if (targets->at[i].name)
			map_put(&by_tip, oid_bytes(&selection->proposals.at[i].tip))->value =
				&targets->at[i];
	VEC_EACH(batch, selection->batches) {
		const struct known_branch *target =
			&targets->at[batch->first - selection->proposals.at];
		struct walk walk = { 0 };

		if (!status && !branch_is_lasting(target))
			status = walk_run(&walk, to->repo, &batch->range, &(struct walk_plan){ 0 },
					  to->err);
		VEC_EACH(node, walk.commits) {
			const struct known_branch *lower =
				map_get(&by_tip, oid_bytes(&(*node)->id));

			if (lower && has_same_rules(lower, target) &&
			    !oid_list_has(&batch->range.include, &(*node)->id))
				VEC_PUSH(batch->range.exclude, (*node)->id);
		}
		walk_release(&walk);
	}
	return status;
}

static int make_batches(const struct selector *to, const struct known_branches *known,
			const struct known_branches *targets)
{
	struct selection *selection = to->selection;
	struct map numbers = { .arena = to->arena };

	for (size_t i = 0; i < targets->n; i++) {
		const struct known_branch *target = &targets->at[i];
		struct proposal *proposal = &selection->proposals.at[i];
		struct map_entry *number = map_put(&numbers, batch_key(to, target));
		struct range *range;

		if (!number->count) {
			add_batch(to, known, target, proposal);
			number->count = selection->batches.n;
		}
		range = &selection->batches.at[number->count - 1].range;
		VEC_PUSH(range->include, proposal->tip);
		if (selection->is_range_given)
			continue;
		if (branch_is_lasting(target))
			proposal->is_topic = false;
		if (!oid_is_zero(&proposal->old))
			VEC_PUSH(range->exclude, proposal->old);
		if (tracked_vouches(to, proposal, target) &&
		    branch_add_tracked_tip(to, proposal, &range->exclude) < 0)
			return -1;
	}
	if (selection->branch_policy.reads_names && targets->n > 1 &&
	    leave_out_lower_topics(to, targets) < 0)
		return -1;
	keep_common_exclusions(to);
	return 0;
}

/* One for each proposal, in the same order. */
static int list_targets(const struct selector *to, struct known_branches *targets)
{
	const struct receiver *receiver = &to->selection->receiver;

	VEC_EACH(proposal, to->selection->proposals) {
		const char *name = proposal->target;
		bool is_next = name && is_same_name(name, receiver->next_default);
		struct known_branch target = {
			.name = name,
			.is_default = is_next || receiver_calls_default(receiver, name),
		};

		if (branches_add(to, target, targets) < 0)
			return -1;
	}
	return 0;
}

/* The branches that may vouch for commits, or that a topic may be measured from. */
static int list_known(const struct selector *to, struct known_branches *known)
{
	const struct selection *selection = to->selection;

	if (selection->is_range_given)
		return 0;
	switch (selection->context) {
	case CONTEXT_PRE_RECEIVE:
		return branches_add_local(to, known);
	case CONTEXT_CHECK:
		return branches_add_local(to, known) < 0 ? -1 : branches_add_remote(to, known);
	case CONTEXT_PUSH:
		return selection->branch_policy.measures_branches ? branches_add_remote(to, known)
								  : 0;
	default:
		return branches_add_remote(to, known);
	}
}

int select_bases(struct selection *selection, const struct branch_policy *policy, struct repo *repo,
		 struct arena *arena, struct error *err)
{
	struct selector to = { .selection = selection, .repo = repo, .arena = arena, .err = err };
	struct known_branches known = { 0 }, targets = { 0 };
	int status;

	selection->branch_policy = *policy;
	if (selection->message || !selection->proposals.n)
		return 0;
	status = list_targets(&to, &targets);
	if (!status)
		status = list_known(&to, &known);
	if (!status)
		status = make_batches(&to, &known, &targets);
	if (!status && policy->measures_branches && !selection->is_range_given)
		status = select_measures(&to, &known);
	VEC_RELEASE(known);
	VEC_RELEASE(targets);
	return status;
}
