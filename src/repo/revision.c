/*
 * A name or an id, followed by ~N and ^N, is resolved here: that is quick, needs no git, and says
 * so when a shallow clone ends too soon. Git resolves every other spelling.
 */
#include "commitgate/repo/git.h"
#include "commitgate/repo/reader.h"
#include "private.h"
#include "ref_store.h"

static int unknown(const struct repo *repo, const char *why, struct error *err)
{
	error_set(err, repo->shallow ? "incomplete-history" : "unknown-revision", "%s%s", why,
		  repo->shallow ? " in this shallow clone" : "");
	return error_hint(
		err, repo->shallow
			     ? DEEPEN_HINT
			     : "Check the spelling, and fetch it if it exists only on the remote.");
}

/* The functions that look for a name give 1 with its id, 0 if there is none, or -1. */
static int ask_git(struct repo *repo, const char *name, struct oid *id, struct error *err)
{
	/* A path in the index would have git run the file monitor that the repository names. */
	struct process git = repo_git(repo, &repo->arena,
				      GIT_COMMAND("-c", "core.fsmonitor=false", "-c",
						  "core.disambiguate=committish", "rev-parse",
						  "--verify", "--quiet", name));

	/* Git would look outside the namespace, and take a name with a dash for an option. */
	if (repo->ref_prefix[0] || !name[0] || name[0] == '-')
		return 0;
	if (process_run(&git, &repo->arena, err) < 0)
		return -1;
	if (!git.status)
		return oid_parse(id, span_trim(git.output));
	if (git.errors.n)
		return error_set(err, "unknown-revision", "%s", git_complaint(&repo->arena, &git));
	return 0;
}

static int find_short_ref(struct repo *repo, const char *name, struct oid *id, struct error *err)
{
	static const struct {
		const char *before, *after;
	} places[] = { { "", "" },
		       { "refs/", "" },
		       { "refs/tags/", "" },
		       { "refs/heads/", "" },
		       { "refs/remotes/", "" },
		       { "refs/remotes/", "/HEAD" } };
	int found = 0;

	for (size_t i = 0; !found && i < COUNT_OF(places); i++)
		found = repo->refs->find(repo,
					 arena_format(&repo->arena, "%s%s%s%s", repo->ref_prefix,
						      places[i].before, name, places[i].after),
					 id, err);
	return found;
}

static bool is_simple(const char *name)
{
	return name[0] && !strpbrk(name, "~^:{");
}

static int find_name(struct repo *repo, const char *name, struct oid *id, struct error *err)
{
	int found;

	if (oid_parse(id, span_of(name)) && id->size == repo->id_size) {
		found = reader_stat(repo->reader, id, &(struct object){ 0 }, err);
		return found ? found : unknown(repo, "there is no such commit", err);
	}
	/* Where git reads the refs, one question is quicker than one for each place. */
	if (!is_simple(name) || (!repo->git && !repo->ref_prefix[0]))
		return ask_git(repo, name, id, err);
	found = find_short_ref(repo, name, id, err);
	if (!found)
		found = reader_expand(repo->reader, span_of(name), id) == ABBREVIATION_UNIQUE;
	if (!found && (found = ask_git(repo, name, id, err)) < 0 &&
	    !strcmp(err->code, "missing-program"))
		return 0;
	return found;
}

static int resolve_name(struct repo *repo, struct span text, struct oid *id, struct error *err)
{
	const char *name = span_equal(text, SPAN("@")) ? "HEAD" : arena_copy(&repo->arena, text).p;
	int found = find_name(repo, name, id, err);

	if (found)
		return found < 0 ? -1 : 0;
	if (!strcmp(name, "HEAD") && repo_symbolic_ref(repo, name))
		return error_set(err, "unknown-revision", "the current branch has no commits yet");
	return unknown(repo, "there is no such revision", err);
}

static int go_to_parent(struct repo *repo, struct oid *commit, uint64_t number, struct error *err)
{
	struct oid_list parents = { 0 };
	int status = repo_parents(repo, commit, &parents, err);

	if (!status && (!number || number > parents.n))
		status = error_set(err, "unknown-revision", "commit %s has no such parent",
				   oid_short(commit).text);
	else if (!status)
		*commit = parents.at[number - 1];
	VEC_RELEASE(parents);
	return status;
}

/* The final run of ~N, ^N, ^{} and ^{commit}. After a colon, they may be part of a text. */
static struct span steps_of(struct span revision)
{
	struct span name = revision;

	while (!span_find_byte(revision, ':')) {
		struct span before = span_trim_end_of(name, DIGITS);

		if (span_ends(before, SPAN("~")) || span_ends(before, SPAN("^")))
			name.n = before.n - 1;
		else if (span_ends(name, SPAN("^{}")) || span_ends(name, SPAN("^{commit}")))
			name = span_between(name.p, span_find_last_byte(name, '^'));
		else
			break;
	}
	return span_skip(revision, name.n);
}

static int take_steps(struct repo *repo, struct span steps, struct oid *commit, struct error *err)
{
	while (steps.n) {
		bool first_parents = steps.p[0] == '~';
		struct span digits = span_while(span_skip(steps, 1), ascii_is_digit);
		uint64_t number = digits.n ? UINT64_MAX : 1;

		span_to_number(digits, &number);
		steps = span_skip(steps, 1 + digits.n);
		if (span_eat(&steps, SPAN("{}")) || span_eat(&steps, SPAN("{commit}")))
			continue;
		for (; number; number = first_parents ? number - 1 : 0)
			if (go_to_parent(repo, commit, first_parents ? 1 : number, err) < 0)
				return -1;
	}
	return 0;
}

int repo_resolve(struct repo *repo, const char *revision, struct oid *commit, struct error *err)
{
	struct span text = span_of(revision), steps = steps_of(text);
	int status = resolve_name(repo, span_take(text, text.n - steps.n), commit, err);

	if (!status && (status = repo_peel(repo, commit, err)) == 0)
		status = error_set(err, "unknown-revision", "it is not a commit");
	if (status < 0 || take_steps(repo, steps, commit, err) < 0)
		return error_prefix(err, "cannot resolve '%s': ", revision);
	return 0;
}
