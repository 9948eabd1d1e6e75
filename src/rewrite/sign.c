/* Only git signs as the user has configured, and it builds the commit itself. */
#include "commitgate/base/file.h"
#include "commitgate/base/utf8.h"
#include "private.h"

static bool has_extra_header(struct span object)
{
	static const char *const known[] = { "tree",	  "parent",   "author",
					     "committer", "encoding", NULL };
	struct field field;

	while (field_next(&object, &field))
		if (span_index(field.key, known) < 0)
			return true;
	return false;
}

const char *sign_find_problem(const struct topic_commit *commit)
{
	if (commit->commit.has_nul)
		return "the text after its NUL byte";
	if (!commit->header.encoding.n && !utf8_is_valid(commit->commit.object))
		return "its bytes that are not UTF-8";
	return NULL;
}

struct words {
	const char **at;
	size_t n, capacity;
};

static void add_words(struct words *words, const char *const *more)
{
	for (; more && *more; more++)
		VEC_PUSH(*words, *more);
}

static void add_person(struct words *env, const char *role, struct span line, struct arena *arena)
{
	struct identity person;
	struct span date = span_trim(identity_parse(line, &person));

	VEC_PUSH(*env, arena_format(arena, "GIT_%s_NAME=%.*s", role, SPAN_ARG(person.name)));
	VEC_PUSH(*env, arena_format(arena, "GIT_%s_EMAIL=%.*s", role, SPAN_ARG(person.email)));
	VEC_PUSH(*env, arena_format(arena, "GIT_%s_DATE=@%.*s", role, SPAN_ARG(date)));
}

/* Runs a git that makes a commit, with the people, the encoding and the message of `header`. */
static int run_committing(const struct rewrite *rewrite, const struct commit_header *header,
			  const char *const *arguments, struct span *output, struct error *err)
{
	struct span encoding = header->encoding.n ? header->encoding : SPAN("UTF-8");
	struct arena *arena = rewrite->arena;
	struct words argv = { 0 }, env = { 0 };
	struct process git;
	int status;

	VEC_PUSH(argv, "git");
	VEC_PUSH(argv, "-c");
	VEC_PUSH(argv, arena_format(arena, "i18n.commitEncoding=%.*s", SPAN_ARG(encoding)));
	add_words(&argv, arguments);
	VEC_PUSH(argv, NULL);
	git = repo_git(rewrite->repo, arena, argv.at);
	add_words(&env, git.env_changes);
	VEC_PUSH(env, "GIT_INDEX_FILE");
	add_person(&env, "AUTHOR", header->author, arena);
	add_person(&env, "COMMITTER", header->committer, arena);
	VEC_PUSH(env, NULL);
	git.env_changes = env.at;
	git.input = header->message;
	status = process_run(&git, arena, err);
	VEC_RELEASE(argv);
	VEC_RELEASE(env);
	*output = git.output;
	if (status < 0 || git_require_success(&git, err) < 0)
		return error_hint(err, "Make sure that 'git commit --gpg-sign' works here.");
	return 0;
}

static int commit_tree(const struct rewrite *rewrite, const struct commit_header *header,
		       struct span *output, struct error *err)
{
	struct words arguments = { 0 };
	int status;

	add_words(&arguments, PROCESS_LIST("commit-tree", "--gpg-sign"));
	for (size_t i = 0; i < header->parent_count; i++)
		add_words(&arguments,
			  PROCESS_LIST(
				  "-p",
				  arena_copy(rewrite->arena, commit_header_parent(header, i)).p));
	VEC_PUSH(arguments, arena_copy(rewrite->arena, header->tree).p);
	VEC_PUSH(arguments, NULL);
	status = run_committing(rewrite, header, arguments.at, output, err);
	VEC_RELEASE(arguments);
	return status;
}

/* The scratch work tree must start nothing, and leave no trace in the repository's settings. */
#define QUIETLY                                                                                    \
	"-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "gc.auto=0", "-c",   \
		"maintenance.auto=false", "-c", "worktree.useRelativePaths=false"

static int amend_in(const struct rewrite *rewrite, const char *work_tree,
		    const struct commit_header *header, struct span *output, struct error *err)
{
	const char *git_dir = path_join(rewrite->arena, work_tree, ".git");

	if (run_committing(rewrite, header,
			   PROCESS_LIST(QUIETLY, "--git-dir", git_dir, "--work-tree", work_tree,
					"commit", "--amend", "--only", "--gpg-sign", "--quiet",
					"--allow-empty", "--allow-empty-message",
					"--no-post-rewrite", "--cleanup=verbatim", "--file=-"),
			   output, err) < 0)
		return -1;
	return rewrite_git(rewrite, GIT_COMMAND("--git-dir", git_dir, "rev-parse", "HEAD"), NO_SPAN,
			   output, err);
}

/* Only `git commit --amend` signs a commit and keeps its extra headers. That takes a HEAD. */
static int amend(const struct rewrite *rewrite, const struct commit_header *header,
		 const struct oid *stored, struct span *output, struct error *err)
{
	const char *work_tree = directory_temporary(rewrite->arena, err);
	struct error ignored;
	int status;

	if (!work_tree || rewrite_git(rewrite,
				      GIT_COMMAND(QUIETLY, "worktree", "add", "--detach",
						  "--no-checkout", work_tree, oid_hex(stored).text),
				      NO_SPAN, NULL, err) < 0)
		return -1;
	status = amend_in(rewrite, work_tree, header, output, err);
	if (rewrite_git(rewrite, GIT_COMMAND(QUIETLY, "worktree", "remove", "--force", work_tree),
			NO_SPAN, NULL, status < 0 ? &ignored : err) < 0)
		return -1;
	return status;
}

int sign_object(const struct rewrite *rewrite, struct span object, struct oid *id,
		struct error *err)
{
	struct span output, stored, signature, payload;
	struct commit_header header;
	int status;

	commit_header_parse(&header, object);
	status = has_extra_header(object) ? amend(rewrite, &header, id, &output, err)
					  : commit_tree(rewrite, &header, &output, err);
	if (status < 0 || rewrite_parse_id(id, output, err) < 0 ||
	    rewrite_git(rewrite, GIT_COMMAND("cat-file", "commit", oid_hex(id).text), NO_SPAN,
			&stored, err) < 0)
		return -1;
	commit_split_signature(stored, rewrite->arena, &signature, &payload);
	if (payload.n == stored.n || !span_equal(payload, object))
		return error_set(err, "cannot-rewrite",
				 "git would change its author, its parents or another header");
	return 0;
}
