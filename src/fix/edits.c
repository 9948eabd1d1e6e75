#include "commitgate/base/buf.h"
#include "commitgate/fix/text.h"

static int compare_edits(const void *a, const void *b)
{
	const struct byte_range *left = &((const struct edit *)a)->range;
	const struct byte_range *right = &((const struct edit *)b)->range;

	if (left->start == right->start)
		return 0;
	return left->start < right->start ? -1 : 1;
}

struct span edits_apply(struct arena *arena, struct span stored, const struct finding *findings)
{
	VEC(struct edit) edits = { 0 };
	struct buf out = { 0 };
	size_t copied = 0;

	for (; findings; findings = findings->next)
		if (findings->edit && finding_state(findings) == FINDING_OPEN)
			VEC_PUSH(edits, *findings->edit);
	if (!edits.n)
		return stored;
	VEC_SORT(edits, compare_edits);
	VEC_EACH(edit, edits) {
		/* Two edits that only meet could still undo or repeat each other. */
		if (edit != edits.at && edit->range.start <= copied)
			continue;
		buf_add(&out, span_skip(span_take(stored, edit->range.start), copied));
		buf_add(&out, edit->text);
		copied = edit->range.end;
	}
	buf_add(&out, span_skip(stored, copied));
	VEC_RELEASE(edits);
	return buf_finish(&out, arena);
}
