/*
 * The pre-commit framework reads a push's ref lines itself, and passes on only the first, in
 * variables. The others are worked out from git's command line, without asking the remote.
 */
#include "branches.h"
#include "commitgate/base/file.h"
#include "commitgate/repo/walk.h"
#include "commitgate/select/invocation.h"
#include "refspec.h"

struct push {
	const struct selector *to;
	VEC(struct span) refspecs;
	struct map unpushed; /* The commits of local branches that no remote's branch has. */
	struct buf lines;
};

bool pre_commit_took_push(void)
{
	return environment("PRE_COMMIT_TO_REF") || environment("PRE_COMMIT_LOCAL_BRANCH");
}

static void add_line(struct push *push, const char *local, const struct oid *tip, const char *ref,
		     const struct oid *old)
{
	struct oid zero = { .size = tip->size };

	buf_format(&push->lines, "%s %s %s %s\n", local ? local : "HEAD", oid_hex(tip).text,
		   ref ? ref : "HEAD", oid_hex(oid_is_zero(old) ? &zero : old).text);
}

static int add_first(struct push *push)
{
	const char *local = environment("PRE_COMMIT_LOCAL_BRANCH");
	const char *new = environment("PRE_COMMIT_TO_REF"),
		   *old = environment("PRE_COMMIT_FROM_REF");
	struct oid from, tip;
	struct error ignored;

	/* The framework gives no ids for a new branch that starts at a root commit. */
	if (repo_resolve(push->to->repo, new ? new : local, &tip, push->to->err) < 0)
		return -1;
	if (!old || repo_resolve(push->to->repo, old, &from, &ignored) < 0)
		from = (struct oid){ 0 };
	add_line(push, local, &tip, environment("PRE_COMMIT_REMOTE_BRANCH"), &from);
	return 0;
}

static bool is_set_to(const struct selector *to, const char *key, const char *value)
{
	return is_same_name(config_get(repo_config(to->repo), key), value);
}

static const char *remote_key(const struct selector *to, const char *name)
{
	return arena_format(to->arena, "remote.%s.%s", to->selection->receiver.remote, name);
}

static void read_arguments(struct push *push, struct span rest)
{
	static const char *const take_value[] = { "-o",	    "--push-option",
						  "--repo", "--receive-pack",
						  "--exec", "--recurse-submodules",
						  NULL };
	bool has_remote = false;
	struct span word;

	while (span_next(&rest, '\0', &word)) {
		if (span_index(word, take_value) >= 0)
			span_next(&rest, '\0', &word);
		else if (span_equal(word, SPAN("--all")) || span_equal(word, SPAN("--branches")))
			VEC_PUSH(push->refspecs, SPAN("refs/heads/*"));
		else if (span_equal(word, SPAN("--tags")))
			VEC_PUSH(push->refspecs, SPAN("refs/tags/*"));
		else if (span_equal(word, SPAN("--mirror")))
			VEC_PUSH(push->refspecs, SPAN("refs/*"));
		else if (span_starts(word, SPAN("-")))
			continue;
		else if (has_remote)
			VEC_PUSH(push->refspecs, word);
		else
			has_remote = true;
	}
}

/* For a push whose command line names no refs. */
static void read_settings(struct push *push)
{
	const struct selector *to = push->to;
	const char *key = remote_key(to, "push");

	VEC_EACH(entry, *repo_config(to->repo))
		if (!strcmp(entry->key, key))
			VEC_PUSH(push->refspecs, span_of(entry->value));
	if (config_is_on(config_get(repo_config(to->repo), remote_key(to, "mirror"))))
		VEC_PUSH(push->refspecs, SPAN("refs/*"));
	if (!push->refspecs.n && is_set_to(to, "push.default", "matching"))
		VEC_PUSH(push->refspecs, SPAN(":"));
}

/* By a negative refspec, or because the framework has told of it. */
static bool is_left_out(const struct push *push, const char *local, const char *ref)
{
	VEC_EACH(refspec, push->refspecs) {
		struct span pattern = *refspec;

		if (span_eat(&pattern, SPAN("^")) &&
		    refspec_map(push->to->arena, pattern, pattern, local))
			return true;
	}
	return is_same_name(ref, environment("PRE_COMMIT_REMOTE_BRANCH"));
}

/* With `must_exist`, only if the remote is known to have that branch already. */
static int add_other(struct push *push, const char *local, const struct oid *tip, const char *ref,
		     bool must_exist)
{
	const struct selector *to = push->to;
	struct oid old = { 0 };
	int exists = branch_tip(to, to->selection->receiver.remote, branch_of_ref(ref), &old);

	if (exists < 0)
		return -1;
	if ((exists || !must_exist) && !oid_equal(&old, tip) && !is_left_out(push, local, ref))
		add_line(push, local, tip, ref, &old);
	return 0;
}

static int find_unpushed(struct push *push)
{
	const struct selector *to = push->to;
	struct range range = { 0 };
	struct walk walk = { 0 };
	int status = repo_ref_tips(to->repo, "refs/heads/*", &range.include, to->err);

	if (!status)
		status = repo_ref_tips(to->repo, "refs/remotes/*", &range.exclude, to->err);
	if (!status)
		status = walk_run(&walk, to->repo, &range, &(struct walk_plan){ 0 }, to->err);
	push->unpushed.arena = to->arena;
	VEC_EACH(node, walk.commits)
		map_put(&push->unpushed, oid_bytes(&(*node)->id));
	walk_release(&walk);
	range_release(&range);
	return status;
}

/* Nothing here says which tags the remote has, so one counts only if it is on the user's work. */
static int add_matching(struct push *push, struct refspec refspec, bool must_exist)
{
	const struct selector *to = push->to;
	struct ref_list refs = { 0 };
	int status = repo_refs(to->repo, "refs/*", &refs, to->err);

	VEC_EACH(ref, refs) {
		const char *name =
			refspec_map(to->arena, refspec.source, refspec.destination, ref->name);

		if (!status && name && !branch_of_ref(name) && !push->unpushed.arena)
			status = find_unpushed(push);
		if (!status && name &&
		    (branch_of_ref(name) || map_find(&push->unpushed, oid_bytes(&ref->commit))))
			status = add_other(push, ref->name, &ref->commit, name, must_exist);
	}
	VEC_RELEASE(refs);
	return status;
}

/* The full name of the ref that git takes `name` for; else `name`, which may be any revision. */
static const char *full_name(const struct selector *to, const char *name)
{
	static const char *const prefixes[] = { "refs/", "refs/tags/", "refs/heads/" };
	const char *current = repo_current_branch(to->repo);

	if (current && (!strcmp(name, "HEAD") || !strcmp(name, "@")))
		return branch_ref(to, NULL, current);
	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		const char *ref = arena_format(to->arena, "%s%s", prefixes[i], name);

		if (repo_ref(to->repo, ref, &(struct oid){ 0 }))
			return ref;
	}
	return name;
}

/* Where a ref goes that is named without a destination. */
static const char *default_destination(const struct selector *to, const char *local)
{
	const char *key = remote_key(to, "push"), *branch = branch_of_ref(local), *name = NULL;

	VEC_EACH(entry, *repo_config(to->repo)) {
		struct refspec refspec = refspec_parse(span_of(entry->value));

		if (!name && !strcmp(entry->key, key))
			name = refspec_map(to->arena, refspec.source, refspec.destination, local);
	}
	if (!name && branch && is_set_to(to, "push.default", "upstream"))
		name = config_get(repo_config(to->repo),
				  arena_format(to->arena, "branch.%s.merge", branch));
	return name ? name : local;
}

static const char *destination_of(const struct selector *to, struct refspec refspec,
				  const char *local)
{
	struct span name = refspec.destination;
	const char *prefix =
		span_starts(span_of(local), SPAN("refs/tags/")) ? "refs/tags/" : "refs/heads/";

	if (name.p == refspec.source.p)
		return default_destination(to, local);
	if (span_eat(&name, SPAN("refs/")) || span_starts(name, SPAN("heads/")) ||
	    span_starts(name, SPAN("tags/")))
		prefix = "refs/";
	return arena_format(to->arena, "%s%.*s", prefix, SPAN_ARG(name));
}

static int add_refspec(struct push *push, struct refspec refspec)
{
	const struct selector *to = push->to;
	struct error ignored;
	const char *local;
	struct oid tip;

	if (span_starts(refspec.source, SPAN("^")))
		return 0;
	if (!refspec.source.n && !refspec.destination.n)
		return add_matching(push, refspec_parse(SPAN("refs/heads/*")), true);
	if (span_find_byte(refspec.source, '*'))
		return add_matching(push, refspec, false);
	local = full_name(to, arena_copy(to->arena, refspec.source).p);
	/* Git has accepted the word, so this is a deletion, no commit, or the "tag" of "tag v1". */
	if (repo_resolve(to->repo, local, &tip, &ignored) < 0)
		return 0;
	return add_other(push, local, &tip, destination_of(to, refspec, local), false);
}

int pre_commit_push_lines(const struct selector *to, struct span *lines)
{
	struct span arguments = invocation_arguments(to->arena, "push");
	struct push push = { .to = to };
	int status = add_first(&push);

	/* Without the remote's branches, all of history would count as new. */
	if (arguments.p && to->selection->receiver.remote) {
		read_arguments(&push, arguments);
		if (!push.refspecs.n)
			read_settings(&push);
	}
	VEC_EACH(refspec, push.refspecs)
		if (!status)
			status = add_refspec(&push, refspec_parse(*refspec));
	VEC_RELEASE(push.refspecs);
	*lines = buf_finish(&push.lines, to->arena);
	return status;
}
