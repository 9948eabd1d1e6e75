/* The one step that changes the branch, and the way back. */
#include "private.h"

static bool is_detached(const char *ref)
{
	return !strcmp(ref, "HEAD");
}

static bool is_at(const struct rewrite *rewrite, const char *ref, const struct oid *id)
{
	struct error ignored;
	struct oid found;

	return rewrite_resolve(rewrite, ref, &found, &ignored) == 0 && oid_equal(&found, id);
}

/* The reflog keeps the old commits from git's garbage collection, even in a bare repository. */
static int move_ref(const struct rewrite *rewrite, const struct ref_move *move, const char *reason,
		    struct error *err)
{
	int status = rewrite_git(rewrite,
				 GIT_COMMAND("update-ref", "--create-reflog",
					     is_detached(move->name) ? "--no-deref" : "--deref",
					     "-m", reason, move->name, oid_hex(&move->to).text,
					     oid_hex(&move->from).text),
				 NO_SPAN, NULL, err);

	repo_forget_refs(rewrite->repo);
	/* Git may have been killed after it had done the job. */
	return status < 0 && !is_at(rewrite, move->name, &move->to) ? -1 : 0;
}

static int require_still_detached(const struct rewrite *rewrite, struct error *err)
{
	struct process git = repo_git(rewrite->repo, rewrite->arena,
				      GIT_COMMAND("symbolic-ref", "--quiet", "HEAD"));

	if (process_run(&git, rewrite->arena, err) < 0)
		return -1;
	return git.status ? 0 : error_set(err, "cannot-rewrite", "HEAD is no longer detached");
}

static struct ref_move branch_move(const struct rewrite *rewrite)
{
	const struct topic *topic = &rewrite->topic;

	return (struct ref_move){ topic->ref, topic->tip, topic_find(topic, &topic->tip)->new_id };
}

static int move_branch(struct rewrite *rewrite, struct error *err)
{
	struct ref_move move = branch_move(rewrite);

	if (move_ref(rewrite, &move, "commitgate fix", err) == 0) {
		VEC_PUSH(rewrite->moved, move);
		return 0;
	}
	if (is_at(rewrite, move.name, &move.from))
		return error_prefix(err, "cannot move %s: ", move.name);
	error_set(err, "cannot-rewrite", "%s has moved since this command began", move.name);
	return error_hint(err, "Run the command again.");
}

int rewrite_move(struct rewrite *rewrite, struct error *err)
{
	struct error ignored;

	/* An editor or a passphrase may have kept us waiting since this was last asked. */
	if (rewrite_require_idle(rewrite, err) < 0 ||
	    (is_detached(rewrite->topic.ref) && require_still_detached(rewrite, err) < 0))
		return -1;
	/* Notes go first, so that no moment has the new commits without them. */
	if (notes_copy(rewrite, err) == 0 && move_branch(rewrite, err) == 0)
		return 0;
	rewrite_undo(rewrite, &ignored);
	return -1;
}

int rewrite_undo(struct rewrite *rewrite, struct error *err)
{
	for (; rewrite->moved.n; rewrite->moved.n--) {
		const struct ref_move *last = &rewrite->moved.at[rewrite->moved.n - 1];

		if (move_ref(rewrite, &(struct ref_move){ last->name, last->to, last->from },
			     "commitgate fix: undone", err) < 0)
			return -1;
	}
	return 0;
}

const char *rewrite_undo_command(const struct rewrite *rewrite)
{
	struct ref_move move = branch_move(rewrite);

	return arena_format(rewrite->arena, "git update-ref %s%s %s %s",
			    is_detached(move.name) ? "--no-deref " : "",
			    shell_quote(rewrite->arena, span_of(move.name)),
			    oid_hex(&move.from).text, oid_hex(&move.to).text);
}
