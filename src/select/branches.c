#include "branches.h"

#include "refspec.h"

const char *branch_of_ref(const char *ref)
{
	struct span name = span_of(ref);

	return span_eat(&name, SPAN("refs/heads/")) ? name.p : NULL;
}

bool ref_holds_notes(const char *ref)
{
	return span_starts(span_of(ref), SPAN("refs/notes/"));
}

const char *ref_short_name(const char *ref)
{
	struct span name = span_of(ref);

	if (!span_eat(&name, SPAN("refs/heads/")) && !span_eat(&name, SPAN("refs/remotes/")))
		span_eat(&name, SPAN("refs/"));
	return name.p;
}

bool branch_is_spelled_by(const char *branch, struct span ref)
{
	struct span name = span_of(branch);

	return span_ends(ref, name) && (ref.n == name.n || ref.p[ref.n - name.n - 1] == '/');
}

const char *branch_ref(const struct selector *to, const char *remote, const char *branch)
{
	return remote ? arena_format(to->arena, "refs/remotes/%s/%s", remote, branch)
		      : arena_format(to->arena, "refs/heads/%s", branch);
}

int branch_tip(const struct selector *to, const char *remote, const char *branch, struct oid *tip)
{
	struct oid found;
	int status =
		branch ? repo_find_ref(to->repo, branch_ref(to, remote, branch), &found, to->err)
		       : 0;

	if (status > 0)
		*tip = found;
	return status;
}

const char *branch_tracked(const struct selector *to, const char *branch)
{
	const char *merge = branch ? config_get(repo_config(to->repo),
						arena_format(to->arena, "branch.%s.merge", branch))
				   : NULL;

	return !merge || is_same_name(branch_of_ref(merge), branch)
		       ? NULL
		       : repo_upstream(to->repo, branch);
}

/* `ref` may be NULL. */
static int add_ref_tip(const struct selector *to, const char *ref, struct oid_list *tips)
{
	struct oid tip;
	int found = ref ? repo_find_ref(to->repo, ref, &tip, to->err) : 0;

	if (found > 0)
		VEC_PUSH(*tips, tip);
	return found < 0 ? -1 : 0;
}

int branch_add_tip(const struct selector *to, const char *remote, const char *branch,
		   struct oid_list *tips)
{
	return branch ? add_ref_tip(to, branch_ref(to, remote, branch), tips) : 0;
}

int branch_add_tracked_tip(const struct selector *to, const struct proposal *proposal,
			   struct oid_list *tips)
{
	return add_ref_tip(to, proposal->tracked, tips);
}

bool remote_next(const struct selector *to, size_t *cursor, const char **name, const char **url)
{
	const struct config *config = repo_config(to->repo);

	while (*cursor < config->n) {
		const struct config_entry *entry = &config->at[(*cursor)++];
		struct span key = span_of(entry->key);

		if (!span_eat(&key, SPAN("remote.")) || !span_eat_end(&key, SPAN(".url")))
			continue;
		*name = arena_copy(to->arena, key).p;
		if (url)
			*url = entry->value;
		return true;
	}
	return false;
}

int branches_add(const struct selector *to, struct known_branch branch, struct known_branches *list)
{
	const struct branch_policy *policy = &to->selection->branch_policy;

	if (policy->describe(policy->policy, branch.name, to->arena, &branch.traits, to->err) < 0)
		return -1;
	VEC_PUSH(*list, branch);
	return 0;
}

/* Notes are pushed unjudged, and a clone may keep its copy of them among a remote's branches. */
static void drop_notes(const struct selector *to, const char *remote, struct ref_list *refs)
{
	const char *key = arena_format(to->arena, "remote.%s.fetch", remote);

	VEC_EACH(entry, *repo_config(to->repo)) {
		struct refspec fetch = refspec_parse(span_of(entry->value));
		size_t kept = 0;

		if (strcmp(entry->key, key) != 0 || branch_of_ref(fetch.source.p))
			continue;
		VEC_EACH(ref, *refs)
			if (!ref_holds_notes(refspec_map(to->arena, fetch.destination, fetch.source,
							 ref->name)))
				refs->at[kept++] = *ref;
		refs->n = kept;
	}
}

static int add_side(const struct selector *to, const char *remote, struct known_branches *list)
{
	const char *prefix = branch_ref(to, remote, ""),
		   *ours = to->selection->receiver.default_branch;
	/* A fork may have no HEAD here, yet it has a copy of the project's default branch. */
	const char *its_own = remote ? repo_default_branch(to->repo, remote) : NULL;
	struct ref_list refs = { 0 };
	int status = repo_refs(to->repo, branch_ref(to, remote, "*"), &refs, to->err);

	if (remote)
		drop_notes(to, remote, &refs);
	for (size_t i = 0; !status && i < refs.n; i++) {
		const char *name = refs.at[i].name + strlen(prefix);

		if (strcmp(name, "HEAD") != 0)
			status = branches_add(to,
					      (struct known_branch){
						      .remote = remote,
						      .name = name,
						      .tip = refs.at[i].commit,
						      .is_default = is_same_name(name, ours) ||
								    is_same_name(name, its_own),
					      },
					      list);
	}
	VEC_RELEASE(refs);
	return status;
}

int branches_add_local(const struct selector *to, struct known_branches *list)
{
	return add_side(to, NULL, list);
}

int branches_add_remote(const struct selector *to, struct known_branches *list)
{
	const char *remote;

	for (size_t cursor = 0; remote_next(to, &cursor, &remote, NULL);)
		if (add_side(to, remote, list) < 0)
			return -1;
	return 0;
}

int select_published(const struct selection *selection, struct repo *repo, struct oid_list *tips,
		     struct error *err)
{
	struct arena arena = { 0 };
	struct selection unchanged = *selection;
	struct selector to = { .selection = &unchanged, .repo = repo, .arena = &arena, .err = err };
	struct known_branches known = { 0 };
	int status = branches_add_remote(&to, &known);

	VEC_EACH(branch, known)
		if (branch_is_lasting(branch))
			VEC_PUSH(*tips, branch->tip);
	VEC_RELEASE(known);
	arena_release(&arena);
	return status;
}
