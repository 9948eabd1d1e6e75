#include "commitgate/forge/pending.h"

#include <unistd.h>

#include "commitgate/base/file.h"
#include "commitgate/base/process.h"
#include "commitgate/commit/editor.h"
#include "commitgate/repo/repo.h"

#define GIT(...) ((const char *const[]){ "git", __VA_ARGS__, NULL })

/* Git's output; absent if git says no. Only for questions to which no is an answer. */
static int ask(const struct pending *pending, const char *const *argv, struct span *output,
	       struct error *err)
{
	struct process git = { .argv = argv };

	if (process_run(&git, pending->arena, err) < 0)
		return -1;
	*output = git.status ? NO_SPAN : git.output;
	return 0;
}

static int require_success(const struct process *git, struct error *err)
{
	struct span errors = git->errors, why = NO_SPAN;

	if (!git->status)
		return 0;
	span_next_line(&errors, &why);
	return error_set(err, "program-failed", "git exited with %d: %.*s", git->status,
			 SPAN_ARG(why));
}

static void release_staged(void *pending)
{
	VEC_RELEASE(((struct pending *)pending)->staged);
}

int pending_open(struct pending *pending, struct arena *arena, struct error *err)
{
	struct process git[] = {
		{ .argv = GIT("rev-parse", "--show-toplevel", "--git-path", "MERGE_HEAD") },
		{ .argv = GIT("var", "-l") },
	};
	struct span places, root, merge_head;

	*pending = (struct pending){ .arena = arena };
	arena_defer(arena, release_staged, pending);
	if (process_run_all(git, COUNT_OF(git), arena, err) < 0 ||
	    require_success(&git[1], err) < 0)
		return -1;
	places = git[0].status ? NO_SPAN : git[0].output;
	pending->variables = git[1].output;
	pending->root = path_real(arena, ".");
	if (span_next_line(&places, &root) && span_next_line(&places, &merge_head)) {
		pending->root = arena_copy(arena, root).p;
		pending->merge_head = arena_copy(arena, merge_head).p;
	}
	return 0;
}

/* The last value of a variable, or of a setting in lower case. `name` ends in "=". */
static struct span variable(const struct pending *pending, struct span name)
{
	struct span rest = pending->variables, line;

	while (span_last_line(&rest, &line))
		if (span_eat(&line, name))
			return line;
	return NO_SPAN;
}

static struct identity person(const struct pending *pending, struct span name)
{
	struct identity who;

	identity_parse(utf8_repair(pending->arena, variable(pending, name)), &who);
	return who.email.n && !span_ends(who.email, SPAN(".(none)")) ? who : (struct identity){ 0 };
}

struct identity pending_author(const struct pending *pending)
{
	return person(pending, SPAN("GIT_AUTHOR_IDENT="));
}

int pending_branch(struct pending *pending, const char **branch, struct error *err)
{
	struct span ref;

	if (ask(pending, GIT("symbolic-ref", "--quiet", "HEAD"), &ref, err) < 0)
		return -1;
	*branch = span_eat(&ref, SPAN("refs/heads/")) ? arena_copy(pending->arena, span_trim(ref)).p
						      : NULL;
	return 0;
}

static int staged_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	struct pending *pending = self;
	struct process git = { .argv = GIT("-C", pending->root, "diff", "--cached", "--name-only",
					   "--no-renames", "-z") };
	struct span path;

	/* What a merge itself changes is known only once it has been made. */
	if (own && pending->merge_head && access(pending->merge_head, F_OK) == 0)
		return 0;
	if (pending->merge_head && !pending->staged.n &&
	    (process_run(&git, pending->arena, err) < 0 || require_success(&git, err) < 0))
		return -1;
	while (span_next(&git.output, '\0', &path))
		VEC_PUSH(pending->staged, path);
	*paths = (struct paths){ pending->staged.at, pending->staged.n };
	return paths->n > 0;
}

const struct rule_host pending_host = { .changed_paths = staged_paths };

static struct span comment_prefix(const struct pending *pending, struct span text)
{
	static const char candidates[] = "#;@!$%^&|:";
	struct span prefix = variable(pending, SPAN("core.commentstring="));

	if (!prefix.n)
		prefix = variable(pending, SPAN("core.commentchar="));
	if (!span_equal_nocase(prefix, SPAN("auto")))
		return prefix.n ? prefix : SPAN("#");
	/*
	 * Git chose a character that starts no line of the message; its template has it alone on
	 * one.
	 */
	for (size_t i = sizeof(candidates) - 1; i-- > 0;)
		if (span_find(text,
			      (struct span){ (const char[]){ '\n', candidates[i], '\n' }, 3 }))
			return (struct span){ &candidates[i], 1 };
	return SPAN("#");
}

static struct span clean(const struct pending *pending, struct span text)
{
	struct span mode = variable(pending, SPAN("commit.cleanup="));
	/* Git sets GIT_EDITOR to ":" when the message came from -m or -F. */
	bool edited = !span_equal(span_of(environment("GIT_EDITOR")), SPAN(":"));
	bool by_default = !mode.n || span_equal(mode, SPAN("default"));
	struct editor_cleanup cleanup = {
		.comment = comment_prefix(pending, text),
		.cut_at_scissors = edited,
		.strip_comments = by_default ? edited : span_equal(mode, SPAN("strip")),
		.verbatim = span_equal(mode, SPAN("verbatim")),
	};

	return editor_clean(pending->arena, text, &cleanup);
}

/* Nothing tells a hook of --amend, but a title that HEAD has too, on a merge, is a fair sign. */
static int amends_merge(const struct pending *pending, const struct commit *commit,
			struct error *err)
{
	struct span head = NO_SPAN, parents;

	if (pending->merge_head && span_starts(commit->title, SPAN("Merge ")) &&
	    ask(pending, GIT("log", "-1", "--no-show-signature", "--format=%P%n%s"), &head, err) <
		    0)
		return -1;
	return span_next_line(&head, &parents) && span_find_byte(parents, ' ') &&
	       span_equal(span_trim(head), commit->title);
}

/* For when git found no working tree. If there is one, its policy and its index were missed. */
static int require_no_work_tree(struct error *err)
{
	struct repo *repo = repo_open(err);
	int status = 0;

	if (!repo)
		return strcmp(err->code, "no-repository") == 0 ? 0 : -1;
	if (repo_work_tree(repo)) {
		error_set(err, "program-failed", "git finds no working tree from this directory");
		status = error_hint(err, "Run commitgate in %s.", repo_work_tree(repo));
	}
	repo_free(repo);
	return status;
}

int pending_commit(struct pending *pending, struct span text, bool from_file, struct commit *commit,
		   struct error *err)
{
	struct span encoding = variable(pending, SPAN("i18n.commitencoding="));
	int is_merge = from_file && pending->merge_head && access(pending->merge_head, F_OK) == 0;

	if (!pending->merge_head && require_no_work_tree(err) < 0)
		return -1;
	if (encoding.n)
		text = utf8_convert(pending->arena, text, arena_copy(pending->arena, encoding).p);
	if (span_find_byte(text, '\0')) {
		error_set(err, "invalid-message",
			  "the message holds a NUL byte, which git does not accept");
		return error_hint(err, "If it was saved as UTF-16, save it as UTF-8.");
	}
	*commit = (struct commit){ .author = pending_author(pending),
				   .committer = person(pending, SPAN("GIT_COMMITTER_IDENT=")),
				   .parent_count = 1 };
	commit_set_message(commit, pending->arena, from_file ? clean(pending, text) : text);
	if (from_file && !is_merge && (is_merge = amends_merge(pending, commit, err)) < 0)
		return -1;
	if (is_merge) {
		commit->parent_count = 2;
		commit->kind = KIND_MERGE;
	}
	return 0;
}
