/* Stores the new commits. One git takes them all, since starting it costs the most. */
#include "commitgate/base/file.h"
#include "private.h"

struct store {
	struct process_session *git;
	const char *directory; /* Git reads each object from a file. */
};

static int store_open(struct store *store, const struct rewrite *rewrite, struct arena *arena,
		      struct error *err)
{
	/* --literally, because a commit that was odd before stays so. */
	struct process git = repo_git(rewrite->repo, arena,
				      GIT_COMMAND("hash-object", "-w", "-t", "commit",
						  "--literally", "--no-filters", "--stdin-paths"));

	/* Otherwise git could hold back the id that we are waiting for. */
	os_set_environment("GIT_FLUSH", NULL);
	if (!(store->directory = directory_temporary(arena, err)))
		return -1;
	return (store->git = process_start(&git, arena, err)) ? 0 : -1;
}

static int store_ended(const struct store *store, struct error *err)
{
	struct process ended;

	if (process_finish(store->git, &ended, err) < 0 || git_require_success(&ended, err) < 0)
		return -1;
	return error_set(err, "program-failed", "git ended before it had stored the commit");
}

static int store_object(const struct store *store, struct span object, struct oid *id,
			struct arena *arena, struct error *err)
{
	const char *path = path_join(arena, store->directory, "commit");
	struct span answer;
	int found;

	if (file_append(path, object, err) < 0 ||
	    process_write(store->git, span_of(arena_format(arena, "%s\n", path)), err) < 0 ||
	    (found = process_read_until(store->git, '\n', &answer, err)) < 0)
		return -1;
	if (!found)
		return store_ended(store, err);
	return rewrite_parse_id(id, answer, err) < 0 ? -1 : file_remove(path, err);
}

bool rewrite_signs(const struct rewrite *rewrite, const struct topic_commit *commit)
{
	return commit->signed_by == SIGNED_BY_USER ||
	       (rewrite->signs_all && object_is_remade_by_user(commit) &&
		!sign_find_problem(commit));
}

static int write_commit(const struct rewrite *rewrite, const struct store *store,
			struct topic_commit *commit, struct error *err)
{
	struct span object;

	references_follow_ids(&rewrite->topic, commit);
	object = object_build(rewrite, commit);
	if (store_object(store, object, &commit->new_id, rewrite->arena, err) < 0)
		return -1;
	if (rewrite_signs(rewrite, commit) &&
	    sign_object(rewrite, object, &commit->new_id, err) < 0)
		return error_prefix(err, "cannot sign the new %s: ", oid_short(&commit->id).text);
	return 0;
}

int rewrite_write(struct rewrite *rewrite, struct error *err)
{
	struct arena arena = { 0 };
	struct process ended;
	struct store store = { 0 };
	int status = store_open(&store, rewrite, &arena, err);

	VEC_EACH(commit, rewrite->topic.commits)
		if (!status && (*commit)->moves)
			status = write_commit(rewrite, &store, *commit, err);
	if (!status &&
	    (process_finish(store.git, &ended, err) < 0 || git_require_success(&ended, err) < 0))
		status = -1;
	arena_release(&arena);
	return status;
}
