/* Which revision a gate trusts, and which of the proposed tips could be trusted after it. */
#include "branches.h"

static bool is_request(enum context context)
{
	return context == CONTEXT_PULL_REQUEST || context == CONTEXT_MERGE_QUEUE;
}

static int lacks_default_branch(const struct selector *to)
{
	const char *known = to->selection->receiver.default_branch;
	const char *name = known ? known : "NAME";

	error_set(to->err, "incomplete-history",
		  "the policy for this push comes from the default branch, which this clone lacks");
	return error_hint(to->err,
			  "Run 'git fetch origin +refs/heads/%s:refs/remotes/origin/%s' first.",
			  name, name);
}

/* Leaves the revision zero for a first push, before which there is nothing to trust. */
static int find_trusted(const struct selector *to, const struct proposal *first)
{
	const struct receiver *receiver = &to->selection->receiver;
	struct oid *trusted = &to->selection->trust.revision;

	*trusted = receiver->default_tip;
	/* Were a server to read each branch's own policy, a push could relax a topic's first. */
	if (receiver->is_here)
		return 0;
	if (!oid_is_zero(&first->old))
		*trusted = first->old;
	if (oid_is_zero(trusted) && !receiver_calls_default(receiver, first->target))
		return lacks_default_branch(to);
	return 0;
}

static struct input_change change_of(const struct selection *selection,
				     const struct proposal *proposal)
{
	const struct receiver *receiver = &selection->receiver;
	struct input_change change = { .tip = proposal->tip,
				       .old = proposal->old,
				       .ref = proposal->ref };

	if (is_request(selection->context)) {
		change.is_merged = true;
		change.may_be_next = true;
	} else if (receiver->is_here) {
		change.may_be_next =
			proposal->target && is_same_name(proposal->target, receiver->next_default);
		change.is_merged = !change.may_be_next;
	} else {
		change.may_be_next = proposal->target != NULL;
		change.is_merged = oid_is_zero(&proposal->old);
	}
	return change;
}

int gate_decide_trust(const struct selector *to, const struct proposal *proposals, size_t count)
{
	struct selection *selection = to->selection;
	enum context context = selection->context;

	selection->trust.is_gate =
		is_request(context) || context == CONTEXT_PUSH || context == CONTEXT_PRE_RECEIVE;
	if (!selection->trust.is_gate)
		return 0;
	for (size_t i = 0; i < count; i++)
		VEC_PUSH(selection->trust.changes, change_of(selection, &proposals[i]));
	return find_trusted(to, proposals);
}
