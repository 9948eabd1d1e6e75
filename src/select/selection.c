#include "commitgate/select/selection.h"

void selection_propose(struct selection *selection, struct proposal proposal)
{
	VEC_PUSH(selection->range.include, proposal.tip);
	VEC_PUSH(selection->proposals, proposal);
}

void selection_release(struct selection *selection)
{
	range_release(&selection->range);
	VEC_EACH(proposal, selection->proposals)
		VEC_RELEASE(proposal->base);
	VEC_RELEASE(selection->proposals);
	VEC_RELEASE(selection->notes);
}
