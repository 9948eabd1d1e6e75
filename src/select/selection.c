#include "commitgate/select/selection.h"

void selection_propose(struct selection *selection, struct proposal proposal)
{
	VEC_PUSH(selection->range.include, proposal.tip);
	VEC_PUSH(selection->proposals, proposal);
}

void selection_release(struct selection *selection)
{
	range_release(&selection->range);
	VEC_EACH(batch, selection->batches)
		range_release(&batch->range);
	VEC_RELEASE(selection->batches);
	VEC_RELEASE(selection->measured_from);
	VEC_RELEASE(selection->stacked_on);
	VEC_RELEASE(selection->trust.changes);
	VEC_RELEASE(selection->trust.refs);
	VEC_RELEASE(selection->proposals);
	VEC_RELEASE(selection->notes);
}
