#include "commitgate/repo/pending.h"

#include "commitgate/base/file.h"
#include "commitgate/base/utf8.h"
#include "commitgate/commit/editor.h"
#include "commitgate/repo/git.h"
#include "commitgate/repo/repo.h"

static void release(void *pending)
{
	VEC_RELEASE(((struct pending *)pending)->config);
}

int pending_open(struct pending *pending, struct arena *arena, struct error *err)
{
	struct process git[] = {
		{ .argv = GIT_COMMAND("rev-parse", "--show-toplevel", "--git-path", "MERGE_HEAD") },
		{ .argv = GIT_COMMAND("var", "-l") },
		{ .argv = GIT_COMMAND("ls-tree", "-z", "--name-only", "--full-tree", "HEAD", ".",
				      ".github/") },
	};
	struct span places, root, merge_head;

	*pending = (struct pending){ .arena = arena };
	arena_defer(arena, release, pending);
	if (process_run_all(git, COUNT_OF(git), arena, err) < 0 ||
	    git_require_success(&git[1], err) < 0)
		return -1;
	places = git[0].status ? NO_SPAN : git[0].output;
	config_add_listing(&pending->config, arena, git[1].output, '=', '\n');
	pending->tracked = git[2].status ? NO_SPAN : git[2].output;
	pending->root = path_real(arena, ".");
	if (span_next_line(&places, &root) && span_next_line(&places, &merge_head)) {
		pending->root = arena_copy(arena, root).p;
		pending->merge_head = arena_copy(arena, merge_head).p;
	}
	return 0;
}

bool pending_may_track(const struct pending *pending, const char *name)
{
	struct span wanted = span_of(path_join(pending->arena, "", name)), rest = pending->tracked,
		    entry;

	while (span_next(&rest, '\0', &entry)) {
		struct span below = wanted;

		if (span_eat(&below, entry) && (!below.n || below.p[0] == '/'))
			return true;
	}
	return false;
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

int pending_staged(const struct pending *pending, const char *base, struct span *paths,
		   struct error *err)
{
	*paths = NO_SPAN;
	if (!pending->merge_head)
		return 0;
	return git_run(pending->arena,
		       GIT_COMMAND("-C", pending->root, "diff", "--cached", "--name-only",
				   "--no-renames", "--no-relative", "--ignore-submodules=none",
				   "-z", base ? base : "--", base ? "--" : NULL),
		       paths, err);
}

/* Git chose a character that starts no line of the message; its template has it alone on one. */
static struct span automatic_comment(struct span text)
{
	static const char candidates[] = "#;@!$%^&|:";

	for (size_t i = sizeof(candidates) - 1; i-- > 0;)
		if (span_find(text,
			      (struct span){ (const char[]){ '\n', candidates[i], '\n' }, 3 }))
			return (struct span){ &candidates[i], 1 };
	return SPAN("#");
}

/* Of the two settings the later wins, but only in a git that knows them both. */
static int find_comment(const struct pending *pending, struct span text, struct span *comment,
			struct error *err)
{
	struct process git = { .argv = GIT_COMMAND("stripspace", "--comment-lines"),
			       .input = SPAN("\n") };
	const char *last = NULL;

	VEC_EACH(entry, pending->config)
		if (!strcmp(entry->key, "core.commentchar") ||
		    !strcmp(entry->key, "core.commentstring"))
			last = entry->value;
	*comment = span_equal_nocase(span_of(last), SPAN("auto")) ? automatic_comment(text)
								  : SPAN("#");
	if (!last || span_equal_nocase(span_of(last), SPAN("auto")))
		return 0;
	if (process_run(&git, pending->arena, err) < 0 || git_require_success(&git, err) < 0)
		return -1;
	span_next_line(&git.output, comment);
	return 0;
}

static int find_cleanup(struct pending *pending, struct span text, const char *file,
			struct error *err)
{
	struct editor_cleanup *cleanup = &pending->cleanup;
	struct span mode = setting(pending, "commit.cleanup");
	/* Git sets GIT_EDITOR to ":" when the message came from -m or -F. */
	bool edited = !span_equal(span_of(environment("GIT_EDITOR")), SPAN(":"));
	bool by_default = !mode.n || span_equal(mode, SPAN("default"));
	const char *verbose = config_get(&pending->config, "commit.verbose");
	bool is_verbose = config_is_on(verbose) && verbose[0] != '-' &&
			  strcmp(path_name(file), "MERGE_MSG") != 0;

	if (find_comment(pending, text, &cleanup->comment, err) < 0)
		return -1;
	/* A hook is not told of -v or --cleanup=scissors, but the editor's text shows them. */
	cleanup->cut_at_scissors =
		is_verbose || (edited && (span_equal(mode, SPAN("scissors")) ||
					  editor_has_own_scissors(text, cleanup->comment)));
	cleanup->strip_comments = by_default ? edited : span_equal(mode, SPAN("strip"));
	cleanup->verbatim = span_equal(mode, SPAN("verbatim"));
	return 0;
}

/* The seconds in an identity as git writes it. */
static struct span time_of(struct span ident)
{
	return span_while(span_trim_start(identity_parse(ident, &(struct identity){ 0 })),
			  ascii_is_digit);
}

/* An amend keeps HEAD's author date, which a new commit has only if it is made in that second. */
int pending_amendment(const struct pending *pending, const struct commit *commit,
		      struct amendment *amendment, struct error *err)
{
	struct span authored = time_of(setting(pending, "GIT_AUTHOR_IDENT")), head = NO_SPAN,
		    parents, time, parent;
	struct process empty_tree = { .argv = GIT_COMMAND("hash-object", "-t", "tree", "--stdin") };
	bool keeps_date;

	*amendment = (struct amendment){ .likelihood = AMEND_NO };
	if (pending->merge_head && commit->parent_count < 2 &&
	    git_ask(pending->arena,
		    GIT_COMMAND("log", "-1", "--no-show-signature", "--format=%P%n%at%n%s"), &head,
		    err) < 0)
		return -1;
	if (!span_next_line(&head, &parents) || !span_next_line(&head, &time))
		return 0;
	keeps_date = span_equal(time, authored) &&
		     !span_equal(authored, time_of(setting(pending, "GIT_COMMITTER_IDENT")));
	amendment->is_merge = span_find_byte(parents, ' ') != NULL;
	if (keeps_date)
		amendment->likelihood = AMEND_YES;
	else if (!amendment->is_merge || span_equal(span_trim(head), commit->title))
		amendment->likelihood = AMEND_PERHAPS;
	if (!span_next_word(&parents, &parent)) {
		if (process_run(&empty_tree, pending->arena, err) < 0 ||
		    git_require_success(&empty_tree, err) < 0)
			return -1;
		parent = span_trim(empty_tree.output);
	}
	amendment->base = arena_copy(pending->arena, parent).p;
	return 0;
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

int pending_commit(struct pending *pending, struct span text, const char *file,
		   struct commit *commit, struct error *err)
{
	struct span encoding = setting(pending, "i18n.commitencoding");
	bool is_merge = file && pending->merge_head && os_kind(pending->merge_head) != FILE_MISSING;

	if (!pending->merge_head && require_no_work_tree(err) < 0)
		return -1;
	if (encoding.n)
		text = utf8_convert(pending->arena, text, arena_copy(pending->arena, encoding).p);
	if (span_find_byte(text, '\0')) {
		error_set(err, "invalid-message",
			  "the message holds a NUL byte, which git does not accept");
		return error_hint(err, "If it was saved as UTF-16, save it as UTF-8.");
	}
	if (file && find_cleanup(pending, text, file, err) < 0)
		return -1;
	*commit = (struct commit){
		.author = config_user(&pending->config, ROLE_AUTHOR, pending->arena),
		.committer = config_user(&pending->config, ROLE_COMMITTER, pending->arena),
		.parent_count = is_merge ? 2 : 1
	};
	commit_set_message(commit, pending->arena,
			   file ? editor_clean(pending->arena, text, &pending->cleanup) : text);
	return 0;
}
