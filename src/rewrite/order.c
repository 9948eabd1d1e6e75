#include "private.h"

/* A commit on the way down, and the next of its parents to visit. */
struct frame {
	const struct walk_node *node;
	size_t parent;
};

void order_parents_first(const struct walk *walk, struct node_order *order)
{
	struct arena arena = { 0 };
	struct map seen = { .arena = &arena };
	VEC(struct frame) stack = { 0 };

	VEC_EACH(start, walk->commits) {
		if (map_first_sight(&seen, oid_bytes(&(*start)->id)))
			VEC_PUSH(stack, (struct frame){ *start, 0 });
		while (stack.n) {
			struct frame *top = &stack.at[stack.n - 1];
			const struct walk_node *parent;

			if (top->parent == top->node->parent_count) {
				VEC_PUSH(*order, top->node);
				stack.n--;
				continue;
			}
			parent = top->node->parents[top->parent++];
			if (walk_includes(parent) && map_first_sight(&seen, oid_bytes(&parent->id)))
				VEC_PUSH(stack, (struct frame){ parent, 0 });
		}
	}
	VEC_RELEASE(stack);
	arena_release(&arena);
}
