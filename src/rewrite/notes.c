/* The old commits keep their notes, so a copy that was made in vain loses nothing. */
#include "private.h"

/* Lists an old and a new id on each line, for the commits that have a note under this ref. */
static int list_pairs(const struct rewrite *rewrite, const char *ref, struct span *pairs,
		      struct error *err)
{
	struct map noted = { .arena = rewrite->arena };
	struct span listing, line, blob;
	struct buf out = { 0 };

	if (rewrite_git(rewrite, GIT_COMMAND("notes", "--ref", ref, "list"), NO_SPAN, &listing,
			err) < 0)
		return -1;
	while (span_next_line(&listing, &line))
		if (span_next(&line, ' ', &blob))
			map_put(&noted, line);
	VEC_EACH(commit, rewrite->topic.commits) {
		struct oid_text old = oid_hex(&(*commit)->id), new = oid_hex(&(*commit)->new_id);

		/* A fix that was undone may have made the same commit, and given it the note. */
		if ((*commit)->moves && map_find(&noted, span_of(old.text)) &&
		    !map_find(&noted, span_of(new.text)))
			buf_format(&out, "%s %s\n", old.text, new.text);
	}
	*pairs = buf_finish(&out, rewrite->arena);
	return 0;
}

static int copy_under(struct rewrite *rewrite, const char *ref, struct error *err)
{
	struct ref_move move = { .name = ref };
	struct span pairs;
	struct oid parent;

	if (list_pairs(rewrite, ref, &pairs, err) < 0)
		return -1;
	if (!pairs.n)
		return 0;
	if (rewrite_resolve(rewrite, ref, &move.from, err) < 0 ||
	    rewrite_git(rewrite, GIT_COMMAND("notes", "--ref", ref, "copy", "--stdin"), pairs, NULL,
			err) < 0 ||
	    rewrite_resolve(rewrite, ref, &move.to, err) < 0 ||
	    rewrite_resolve(rewrite, arena_format(rewrite->arena, "%s^", oid_hex(&move.to).text),
			    &parent, err) < 0)
		return -1;
	/* If someone else has written a note meanwhile, going back would lose it. */
	if (oid_equal(&parent, &move.from))
		VEC_PUSH(rewrite->moved, move);
	return 0;
}

int notes_copy(struct rewrite *rewrite, struct error *err)
{
	struct ref_list refs = { 0 };
	int status = repo_refs(rewrite->repo, "refs/notes/*", &refs, err);

	VEC_EACH(ref, refs)
		if (!status && copy_under(rewrite, ref->name, err) < 0)
			status = error_prefix(err, "cannot copy the notes of %s: ", ref->name);
	VEC_RELEASE(refs);
	return status;
}
