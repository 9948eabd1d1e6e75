/*
 * Git lists a folder such as refs/heads/ once, and that answers every question about it. Asking
 * `git cat-file` for one name would not do: for a missing refs/heads/main, it takes a tag that is
 * called "refs/heads/main".
 */
#include "commitgate/base/file.h"
#include "commitgate/repo/git.h"
#include "ref_store.h"

struct listed_ref {
	struct oid id;
	const char *target; /* Of a symbolic ref. */
};

struct folder {
	struct map refs;
	struct span warnings;
};

/* "refs/heads/" for "refs/heads/a/b". Each namespace has folders of its own. */
static struct span folder_name(const struct repo *repo, struct span name)
{
	struct span rest = span_skip(name, strlen(repo->ref_prefix) + strlen("refs/"));
	const char *slash = span_find_byte(rest, '/');

	return span_between(name.p, slash ? slash + 1 : rest.p);
}

static void add_ref(struct folder *folder, struct span line)
{
	struct listed_ref *ref = ARENA_NEW(folder->refs.arena, struct listed_ref);
	struct span hex, name;

	if (!span_next(&line, ' ', &hex) || !oid_parse(&ref->id, hex) ||
	    !span_next(&line, ' ', &name))
		return;
	ref->target = line.n ? arena_copy(folder->refs.arena, line).p : NULL;
	map_put(&folder->refs, name)->value = ref;
}

static int read_folder(struct repo *repo, struct folder *folder, const char *name,
		       struct error *err)
{
	struct arena scratch = { 0 };
	const char *const *argv =
		GIT_COMMAND("for-each-ref", "--format=%(objectname) %(refname) %(symref)", name);
	struct process git = repo_git(repo, &scratch, argv);
	struct span line;
	int status;

	git.output_limit = SIZE_MAX;
	status = process_run(&git, &scratch, err) < 0 ? -1 : git_require_success(&git, err);
	while (!status && span_next_line(&git.output, &line))
		add_ref(folder, line);
	folder->warnings = arena_copy(&repo->arena, git.errors);
	arena_release(&scratch);
	return status;
}

static const struct folder *folder_of(struct repo *repo, const char *name, struct error *err)
{
	struct span key = folder_name(repo, span_of(name));
	struct folder *folder = map_get(&repo->ref_folders, key);

	if (repo->ref_failure.code) {
		*err = repo->ref_failure;
		return NULL;
	}
	if (folder)
		return folder;
	folder = ARENA_NEW(&repo->arena, struct folder);
	folder->refs.arena = &repo->arena;
	if (read_folder(repo, folder, arena_copy(&repo->arena, key).p, err) < 0)
		return NULL;
	map_put(&repo->ref_folders, key)->value = folder;
	return folder;
}

/* False for HEAD and its like, in a namespace too. */
static bool is_in_folder(const struct repo *repo, const char *name)
{
	return span_starts(span_skip(span_of(name), strlen(repo->ref_prefix)), SPAN("refs/"));
}

/* The one line that git prints, or NULL if it says no or cannot be run. */
static const char *ask(struct repo *repo, const char *const *argv)
{
	struct process git = repo_git(repo, &repo->arena, argv);

	if (process_run(&git, &repo->arena, &repo->ref_failure) < 0 || git.status ||
	    git.output.n < 2)
		return NULL;
	return git_answer(&repo->arena, git.output);
}

static const char *symbolic_target(struct repo *repo, const char *name)
{
	const struct listed_ref *ref;
	const struct folder *folder;
	struct map_entry *known;

	if (is_in_folder(repo, name)) {
		folder = folder_of(repo, name, &repo->ref_failure);
		ref = folder ? map_get(&folder->refs, span_of(name)) : NULL;
		return ref ? ref->target : NULL;
	}
	known = map_put(&repo->ref_folders, span_of(name));
	if (!known->count++)
		known->value =
			(void *)ask(repo, GIT_COMMAND("symbolic-ref", "--quiet", "--", name));
	return known->value;
}

void git_refs_note_head(struct repo *repo, const char *target)
{
	struct map_entry *known = map_put(&repo->ref_folders, SPAN("HEAD"));

	known->count = 1;
	known->value = (void *)target;
}

static int find_in_folder(struct repo *repo, const char *name, struct oid *id, struct error *err)
{
	const struct folder *folder = folder_of(repo, name, err);
	const struct listed_ref *ref;

	if (!folder)
		return -1;
	ref = map_get(&folder->refs, span_of(name));
	if (ref) {
		*id = ref->id;
		return 1;
	}
	/* Git leaves a broken ref out of the list, with a warning that names it. */
	if (folder->warnings.n &&
	    span_find(folder->warnings, span_of(arena_format(&repo->arena, " %s\n", name))))
		return error_set(err, "read-failed", "git finds it broken");
	return 0;
}

static int find(struct repo *repo, const char *name, struct oid *id, struct error *err)
{
	const char *target = is_in_folder(repo, name) ? name : symbolic_target(repo, name);
	struct process git;

	if (target && span_starts(span_of(target), span_of(repo->ref_prefix)) &&
	    is_in_folder(repo, target))
		return find_in_folder(repo, target, id, err);
	git = repo_git(repo, &repo->arena, NULL);
	git.argv = GIT_COMMAND("show-ref", "--verify", "--hash", "--", name);
	if (process_run(&git, &repo->arena, err) < 0)
		return -1;
	return !git.status && oid_parse(id, span_trim(git.output));
}

static int list(struct repo *repo, const char *prefix, struct ref_list *refs, struct error *err)
{
	const struct folder *folder = folder_of(repo, prefix, err);

	if (!folder)
		return -1;
	VEC_EACH(entry, folder->refs)
		if (span_starts(entry->key, span_of(prefix)))
			VEC_PUSH(*refs, (struct ref){ entry->key.p,
						      ((struct listed_ref *)entry->value)->id });
	return 0;
}

static const char *upstream(struct repo *repo, const char *name)
{
	struct oid id;

	/* Of a branch that is not there, git would list those below it. */
	if (find(repo, name, &id, &(struct error){ 0 }) <= 0)
		return NULL;
	return ask(repo, GIT_COMMAND("for-each-ref", "--format=%(upstream)", name));
}

const struct ref_store git_refs = {
	.find = find,
	.list = list,
	.symbolic_target = symbolic_target,
	.upstream = upstream,
};
