/* A push brings only the new part of a topic, but rules about a branch want all of it. */
#include "branches.h"

int select_measures(const struct selector *to, const struct known_branches *known)
{
	struct selection *selection = to->selection;
	const struct receiver *receiver = &selection->receiver;
	struct map proposed = { .arena = to->arena };

	if (!oid_is_zero(&receiver->default_tip))
		VEC_PUSH(selection->measured_from, receiver->default_tip);
	VEC_EACH(proposal, selection->proposals) {
		if (branch_add_tracked_tip(to, proposal, &selection->measured_from) < 0)
			return -1;
		if (!proposal->branch)
			continue;
		map_put(&proposed, span_of(proposal->branch));
		if (proposal->is_topic)
			VEC_PUSH(selection->stacked_on, proposal->tip);
		else
			VEC_PUSH(selection->measured_from, proposal->tip);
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
