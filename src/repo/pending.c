#include "commitgate/repo/pending.h"

#include <unistd.h>

#include "commitgate/base/file.h"
#include "commitgate/base/utf8.h"
#include "commitgate/commit/editor.h"
#include "commitgate/repo/git.h"
#include "commitgate/repo/repo.h"

static void release(void *pending)
{
	VEC_RELEASE(((struct pending *)pending)->staged);
	VEC_RELEASE(((struct pending *)pending)->config);
}

int pending_open(struct pending *pending, struct arena *arena, struct error *err)
{
	struct process git[] = {
		{ .argv = GIT_COMMAND("rev-parse", "--show-toplevel", "--git-path", "MERGE_HEAD") },
		{ .argv = GIT_COMMAND("var", "-l") },
	};
	struct span places, root, merge_head;

	*pending = (struct pending){ .arena = arena };
	arena_defer(arena, release, pending);
	if (process_run_all(git, COUNT_OF(git), arena, err) < 0 ||
	    git_require_success(&git[1], err) < 0)
		return -1;
	places = git[0].status ? NO_SPAN : git[0].output;
	config_add_listing(&pending->config, arena, git[1].output);
	pending->root = path_real(arena, ".");
	if (span_next_line(&places, &root) && span_next_line(&places, &merge_head)) {
		pending->root = arena_copy(arena, root).p;
		pending->merge_head = arena_copy(arena, merge_head).p;
	}
	return 0;
}

static struct span setting(const struct pending *pending, const char *key)
{
	return span_of(config_get(&pending->config, key));
}

int pending_branch(struct pending *pending, const char **branch, struct error *err)
{
	struct span ref;

	if (git_ask(pending->arena, GIT_COMMAND("symbolic-ref", "--quiet", "HEAD"), &ref, err) < 0)
		return -1;
	*branch = span_eat(&ref, SPAN("refs/heads/")) ? arena_copy(pending->arena, span_trim(ref)).p
						      : NULL;
	return 0;
}

int pending_read_staged(struct pending *pending, bool own, struct error *err)
{
	struct process git = { .argv = GIT_COMMAND("-C", pending->root, "diff", "--cached",
						   "--name-only", "--no-renames", "-z") };
	struct span path;

	/* What a merge itself changes is known only once it has been made. */
	if (own && pending->merge_head && access(pending->merge_head, F_OK) == 0)
		return 0;
	if (pending->merge_head && !pending->staged.n &&
	    (process_run(&git, pending->arena, err) < 0 || git_require_success(&git, err) < 0))
		return -1;
	while (span_next(&git.output, '\0', &path))
		VEC_PUSH(pending->staged, path);
	return pending->staged.n > 0;
}

static struct span comment_prefix(const struct pending *pending, struct span text)
{
	static const char candidates[] = "#;@!$%^&|:";
	struct span prefix = setting(pending, "core.commentstring");

	if (!prefix.n)
		prefix = setting(pending, "core.commentchar");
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
	struct span mode = setting(pending, "commit.cleanup");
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
	    git_ask(pending->arena,
		    GIT_COMMAND("log", "-1", "--no-show-signature", "--format=%P%n%s"), &head,
		    err) < 0)
		return -1;
	return span_next_line(&head, &parents) && span_find_byte(parents, ' ') &&
	       span_equal(span_trim(head), commit->title);
}

/* For when git found no working tree. If there is one, its policy and its index were missed. */
static int require_no_work_tree(struct error *err)
{
	struct repo *repo = repo_open(NULL, err);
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
	struct span encoding = setting(pending, "i18n.commitencoding");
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
	*commit = (struct commit){
		.author = config_user(&pending->config, ROLE_AUTHOR, pending->arena),
		.committer = config_user(&pending->config, ROLE_COMMITTER, pending->arena),
		.parent_count = 1
	};
	commit_set_message(commit, pending->arena, from_file ? clean(pending, text) : text);
	if (from_file && !is_merge && (is_merge = amends_merge(pending, commit, err)) < 0)
		return -1;
	if (is_merge) {
		commit->parent_count = 2;
		commit->kind = KIND_MERGE;
	}
	return 0;
}
