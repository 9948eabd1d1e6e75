#include "commitgate/base/path.h"
#include "commitgate/base/utf8.h"
#include "private.h"

int rewrite_git(const struct rewrite *rewrite, const char *const *argv, struct span input,
		struct span *output, struct error *err)
{
	struct process git = repo_git(rewrite->repo, rewrite->arena, argv);

	git.input = input;
	if (process_run(&git, rewrite->arena, err) < 0 || git_require_success(&git, err) < 0)
		return -1;
	if (output)
		*output = git.output;
	return 0;
}

int rewrite_parse_id(struct oid *id, struct span output, struct error *err)
{
	if (oid_parse(id, span_trim(output)))
		return 0;
	return error_set(err, "program-failed", "git printed '%.*s' in place of an id",
			 BRIEF(output));
}

int rewrite_resolve(const struct rewrite *rewrite, const char *revision, struct oid *id,
		    struct error *err)
{
	struct span output;

	if (rewrite_git(rewrite, GIT_COMMAND("rev-parse", "--verify", revision), NO_SPAN, &output,
			err) < 0)
		return -1;
	return rewrite_parse_id(id, output, err);
}

static void release(void *rewrite)
{
	VEC_RELEASE(((struct rewrite *)rewrite)->moved);
}

int rewrite_open(struct rewrite *rewrite, struct arena *arena, struct repo *repo, struct error *err)
{
	enum {
		GIT_DIR,
		HOOK,
		USER,
		SIGNS_ALL,
		ENCODING
	};
	struct process git[] = {
		[GIT_DIR] = repo_git(repo, arena, GIT_COMMAND("rev-parse", "--absolute-git-dir")),
		[HOOK] = repo_git(repo, arena,
				  GIT_COMMAND("rev-parse", "--git-path", "hooks/post-rewrite")),
		[USER] = repo_git(repo, arena, GIT_COMMAND("var", "GIT_COMMITTER_IDENT")),
		[SIGNS_ALL] =
			repo_git(repo, arena, GIT_COMMAND("config", "--bool", "commit.gpgSign")),
		[ENCODING] = repo_git(repo, arena, GIT_COMMAND("config", "i18n.commitEncoding")),
	};

	*rewrite = (struct rewrite){ .arena = arena,
				     .repo = repo,
				     .topic = { .arena = arena, .repo = repo } };
	arena_defer(arena, release, rewrite);
	if (process_run_all(git, COUNT_OF(git), arena, err) < 0 ||
	    git_require_success(&git[GIT_DIR], err) < 0 || git_require_success(&git[HOOK], err) < 0)
		return -1;
	if (git[USER].status) {
		error_set(err, "usage", "git does not know who you are");
		return error_hint(err, "Set user.name and user.email with 'git config'.");
	}
	rewrite->git_dir = git_answer(arena, git[GIT_DIR].output);
	rewrite->post_rewrite =
		path_join(arena, git[HOOK].directory, git_answer(arena, git[HOOK].output));
	rewrite->signs_all = span_equal(span_trim(git[SIGNS_ALL].output), SPAN("true"));
	rewrite->committer = span_trim(git[USER].output);
	if (!utf8_is_valid(rewrite->committer) && !git[ENCODING].status)
		rewrite->committer = utf8_convert(arena, rewrite->committer,
						  git_answer(arena, git[ENCODING].output));
	identity_parse(rewrite->committer, &rewrite->topic.user);
	return 0;
}
