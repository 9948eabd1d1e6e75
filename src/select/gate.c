/*
 * The decisions that every entry point shares: what is trusted, and which commits may be left out.
 * A commit is left out only on the word of a branch that the proposer could not have put it on
 * without passing the same rules.
 */
#include "branches.h"

static int cannot_tell(const struct selector *to)
{
	const char *name = to->selection->receiver.default_branch;

	if (to->selection->context == CONTEXT_PRE_RECEIVE) {
		error_set(to->err, "no-range",
			  "HEAD names no branch here, so it is not clear whose policy to trust");
		return error_hint(to->err, "On the server, run 'git symbolic-ref HEAD "
					   "refs/heads/NAME' with the name of the default branch.");
	}
	error_set(to->err, "incomplete-history",
		  "the policy for this push comes from the default branch, which this clone lacks");
	return error_hint(to->err,
			  "Run 'git fetch origin +refs/heads/%s:refs/remotes/origin/%s' first.",
			  name ? name : "NAME", name ? name : "NAME");
}

static bool is_first_push(const struct selector *to, const struct proposal *proposals, size_t count)
{
	const struct receiver *receiver = &to->selection->receiver;

	/* A server names a default branch that does not exist only while it has no branch at all.
	 */
	if (receiver->is_here)
		return receiver->default_branch != NULL;
	return count && receiver->default_branch &&
	       is_same_name(proposals[0].target, receiver->default_branch);
}

int gate_decide_trust(const struct selector *to, const struct proposal *proposals, size_t count)
{
	const struct receiver *receiver = &to->selection->receiver;
	enum context context = to->selection->context;
	struct trust *trust = &to->selection->trust;
	bool is_request = context == CONTEXT_PULL_REQUEST || context == CONTEXT_MERGE_QUEUE;

	trust->is_gate = is_request || context == CONTEXT_PUSH || context == CONTEXT_PRE_RECEIVE;
	if (!trust->is_gate)
		return 0;
	/* Were a server to read each branch's own policy, a push could relax it on a topic first.
	 */
	if (context != CONTEXT_PRE_RECEIVE && count && !oid_is_zero(&proposals[0].old))
		trust->revision = proposals[0].old;
	else if (!oid_is_zero(&receiver->default_tip))
		trust->revision = receiver->default_tip;
	else if (count && !is_first_push(to, proposals, count))
		return cannot_tell(to);

	for (const struct proposal *proposal = proposals; proposal < proposals + count;
	     proposal++) {
		bool replaces = !is_request &&
				(context == CONTEXT_PUSH ? !oid_is_zero(&proposal->old)
							 : is_same_name(proposal->target,
									receiver->default_branch));

		if (proposal->target || is_request || oid_is_zero(&trust->revision))
			VEC_PUSH(trust->changes,
				 (struct input_change){
					 .tip = proposal->tip,
					 .old = proposal->old,
					 .is_merged = !replaces,
					 .may_be_next = replaces || context != CONTEXT_PRE_RECEIVE,
				 });
	}
	return 0;
}

/* On one's own machine: work that was published, or that the default branch has here. */
static bool has_landed(const struct selector *to, const struct known_branch *branch,
		       const struct known_branch *target)
{
	bool is_target = is_same_name(branch->name, target->name);

	if (branch->remote && (branch->is_default || is_target))
		return branch_is_lasting(branch);
	if (branch->is_default)
		return !is_target;
	return branch->traits.is_long_lived && !branch_is_lasting(target) &&
	       (branch->remote || !to->selection->receiver.remote);
}

/* Whether the commits of `branch` need no judging on their way to `target`. */
static bool vouches(const struct selector *to, const struct known_branch *branch,
		    const struct known_branch *target)
{
	bool same_rules = span_equal(branch->traits.rules, target->traits.rules);

	switch (to->selection->context) {
	case CONTEXT_PRE_RECEIVE:
		/* A topic may hold commits from before the policy was what it is now. */
		return branch->is_default ||
		       (same_rules &&
			((branch_is_lasting(branch) && !branch->traits.is_topic_to_base) ||
			 !branch_is_lasting(target)));
	case CONTEXT_PRE_PUSH:
		if (is_same_name(branch->remote, to->selection->receiver.remote))
			return same_rules || branch_is_lasting(branch);
		return has_landed(to, branch, target);
	case CONTEXT_CHECK:
		return has_landed(to, branch, target);
	default:
		return false;
	}
}

/* What the proposal's own branch, or the one that it tracks, shows to be known already. */
static int add_own_bases(const struct selector *to, const struct proposal *proposal,
			 struct oid_list *bases)
{
	struct oid tip;
	int found =
		proposal->tracked ? repo_find_ref(to->repo, proposal->tracked, &tip, to->err) : 0;

	if (found > 0)
		VEC_PUSH(*bases, tip);
	if (!oid_is_zero(&proposal->old))
		VEC_PUSH(*bases, proposal->old);
	return found < 0 ? -1 : 0;
}

static struct batch *batch_for(const struct selector *to, struct map *batches,
			       const struct known_branches *known,
			       const struct known_branch *target, const struct proposal *proposal)
{
	struct selection *selection = to->selection;
	/* On a server any lasting branch vouches for another, so their names make no difference. */
	bool by_name = target->traits.is_long_lived && selection->context != CONTEXT_PRE_RECEIVE;
	const char *key = arena_format(to->arena, "%d %s %.*s", branch_is_lasting(target),
				       by_name ? target->name : "", SPAN_ARG(target->traits.rules));
	struct map_entry *entry = map_put(batches, span_of(key));
	struct batch batch = { .first = proposal, .range = selection->range };

	if (entry->count)
		return &selection->batches.at[entry->count - 1];
	batch.range.include = batch.range.exclude = (struct oid_list){ 0 };
	oid_list_extend(&batch.range.exclude, &selection->range.exclude);
	VEC_EACH(branch, *known)
		if (!selection->is_range_given && vouches(to, branch, target))
			VEC_PUSH(batch.range.exclude, branch->tip);
	VEC_PUSH(selection->batches, batch);
	entry->count = selection->batches.n;
	return &selection->batches.at[entry->count - 1];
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

static int make_batches(const struct selector *to, const struct known_branches *known,
			const struct known_branches *targets)
{
	struct selection *selection = to->selection;
	struct map batches = { .arena = to->arena };

	for (size_t i = 0; i < targets->n; i++) {
		struct proposal *proposal = &selection->proposals.at[i];
		struct batch *batch = batch_for(to, &batches, known, &targets->at[i], proposal);

		VEC_PUSH(batch->range.include, proposal->tip);
		if (selection->is_range_given)
			continue;
		proposal->is_topic &= !branch_is_lasting(&targets->at[i]);
		if (add_own_bases(to, proposal, &batch->range.exclude) < 0)
			return -1;
	}
	keep_common_exclusions(to);
	return 0;
}

/* A push brings only the new part of a topic, but rules about a branch want all of it. */
static int find_measures(const struct selector *to, const struct known_branches *known)
{
	struct selection *selection = to->selection;
	const struct receiver *receiver = &selection->receiver;
	struct map proposed = { .arena = to->arena };

	if (!oid_is_zero(&receiver->default_tip))
		VEC_PUSH(selection->measured_from, receiver->default_tip);
	VEC_EACH(proposal, selection->proposals) {
		if (add_own_bases(to, &(struct proposal){ .tracked = proposal->tracked },
				  &selection->measured_from) < 0)
			return -1;
		if (!proposal->branch)
			continue;
		map_put(&proposed, span_of(proposal->branch));
		VEC_PUSH(*(proposal->is_topic ? &selection->stacked_on : &selection->measured_from),
			 proposal->tip);
	}
	VEC_EACH(branch, *known) {
		bool is_pushed = branch->remote || receiver->is_here;

		if (branch_is_lasting(branch) &&
		    (is_pushed || branch->is_default || !receiver->remote))
			VEC_PUSH(selection->measured_from, branch->tip);
		else if (is_pushed && !map_find(&proposed, span_of(branch->name)))
			VEC_PUSH(selection->stacked_on, branch->tip);
	}
	oid_list_unique(&selection->measured_from);
	return 0;
}

static int list_branches(const struct selector *to, struct known_branches *known,
			 struct known_branches *targets)
{
	const struct selection *selection = to->selection;
	enum context context = selection->context;

	VEC_EACH(proposal, selection->proposals) {
		struct known_branch target = {
			.name = proposal->target,
			.is_default =
				proposal->target &&
				is_same_name(proposal->target, selection->receiver.default_branch),
		};

		if (branches_add(to, target, targets) < 0)
			return -1;
	}
	if (selection->is_range_given ||
	    (context == CONTEXT_PUSH && !selection->branch_policy.measures_branches))
		return 0;
	if ((context == CONTEXT_CHECK || context == CONTEXT_PRE_RECEIVE) &&
	    branches_add_local(to, known) < 0)
		return -1;
	return context == CONTEXT_PRE_RECEIVE ? 0 : branches_add_remote(to, known);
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
	status = list_branches(&to, &known, &targets);
	if (!status)
		status = make_batches(&to, &known, &targets);
	if (!status && policy->measures_branches && !selection->is_range_given)
		status = find_measures(&to, &known);
	VEC_RELEASE(known);
	VEC_RELEASE(targets);
	return status;
}
