/* Finds the squashes of a range, and the refs of the requests that each may come from. */
#include "steps.h"

/* refs/pull/7/head and refs/merge-requests/7/head, also under a remote, and refs/remotes/X/pr/7. */
static struct span request_number(const char *ref)
{
	static const char *const kinds[] = { "pull", "merge-requests", "pr", NULL };
	struct span rest = span_of(ref), part, number;

	if (span_starts(rest, SPAN("refs/heads/")))
		return NO_SPAN;
	while (span_next(&rest, '/', &part))
		if (span_index(part, kinds) >= 0 && (number = span_while(rest, ascii_is_digit)).n &&
		    (number.n == rest.n || span_equal(span_skip(rest, number.n), SPAN("/head"))))
			return number;
	return NO_SPAN;
}

static int find_heads(struct dco *dco, struct map *heads)
{
	struct ref_list refs = { 0 };
	int status = repo_refs(dco->repo, "refs/*[0-9]*", &refs, dco->err);

	VEC_EACH(ref, refs) {
		struct ref *head;

		if (!request_number(ref->name).n)
			continue;
		head = ARENA_NEW(&dco->scratch, struct ref);
		*head = *ref;
		map_put(heads, request_number(ref->name))->value = head;
	}
	VEC_RELEASE(refs);
	return status;
}

/* Under a merge by GitLab is a squash if that side is one commit, and not the request's own. */
static struct verdict *squash_under(const struct walk_node *merge, const struct map *heads,
				    const struct map *children)
{
	const struct ref *head = map_get(heads, verdict_at(merge)->detail->requests.numbers);
	const struct walk_node *side = merge->parent_count == 2 ? merge->parents[1] : NULL;
	const struct walk_node *base;

	if (!side || !walk_includes(side) || side->parent_count != 1 ||
	    (head && oid_equal(&head->commit, &side->id)))
		return NULL;
	/* A commit with no other child belongs to this side too. */
	base = side->parents[0];
	if (!head && walk_includes(base) && map_find(children, oid_bytes(&base->id))->count < 2)
		return NULL;
	return verdict_at(side);
}

static void count_children(const struct walk *walk, struct map *children)
{
	VEC_EACH(node, walk->commits)
		for (size_t i = 0; i < (*node)->parent_count; i++)
			map_put(children, oid_bytes(&(*node)->parents[i]->id))->count++;
}

/* Hands the request of each GitLab merge down to its squash. */
static void tie_merged_requests(struct dco *dco, const struct map *heads)
{
	const struct walk *walk = &dco->outcome->walk;
	struct map children = { .arena = &dco->scratch };

	VEC_EACH(node, walk->commits) {
		struct requests requests = verdict_at(*node)->detail->requests;
		struct verdict *squash;

		if (requests.tie != REQUEST_MERGED)
			continue;
		if (!children.n)
			count_children(walk, &children);
		squash = squash_under(*node, heads, &children);
		if (squash && !squash->detail->requests.numbers.n)
			squash->detail->requests =
				(struct requests){ requests.numbers, REQUEST_SQUASHED };
	}
}

static void add_squash(struct dco *dco, struct verdict *verdict, const struct map *heads,
		       struct squashes *squashes)
{
	struct squash squash = { .verdict = verdict };
	struct requests requests = verdict->detail->requests;
	struct span number;

	while (squash.heads.n < COUNT_OF(squash.heads.at) &&
	       span_next_word(&requests.numbers, &number))
		if ((squash.heads.at[squash.heads.n] = map_get(heads, number)))
			squash.heads.n++;
	/* Where other requests have their refs, a closed number that has none is an issue. */
	if (!squash.heads.n && requests.tie == REQUEST_CLOSED && heads->n)
		return;
	dco->outcome->sources.squashes++;
	if (squash.heads.n)
		VEC_PUSH(*squashes, squash);
	else
		dco->outcome->sources.without_ref++;
}

int squashes_find(struct dco *dco, struct squashes *squashes)
{
	struct map heads = { .arena = &dco->scratch };

	if (find_heads(dco, &heads) < 0)
		return -1;
	tie_merged_requests(dco, &heads);
	VEC_EACH(verdict, dco->outcome->verdicts) {
		const struct requests *requests = &(*verdict)->detail->requests;

		if (requests->numbers.n && requests->tie != REQUEST_MERGED)
			add_squash(dco, *verdict, &heads, squashes);
	}
	return 0;
}
