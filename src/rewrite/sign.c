/* Only `git commit-tree` signs as the user has configured, and it builds the commit itself. */
#include "commitgate/base/utf8.h"
#include "private.h"

const char *sign_find_problem(const struct topic_commit *commit, struct arena *arena)
{
	static const char *const known[] = { "tree",	  "parent",   "author",
					     "committer", "encoding", NULL };
	struct span rest = commit->commit.object;
	struct field field;

	while (field_next(&rest, &field))
		if (!field_is_signature(&field) && span_index(field.key, known) < 0)
			return arena_format(arena, "its '%.*s' header", BRIEF(field.key));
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

static void add_person(struct words *env, const char *role, struct span line, struct arena *arena)
{
	struct identity person;
	struct span date = span_trim(identity_parse(line, &person));

	VEC_PUSH(*env, arena_format(arena, "GIT_%s_NAME=%.*s", role, SPAN_ARG(person.name)));
	VEC_PUSH(*env, arena_format(arena, "GIT_%s_EMAIL=%.*s", role, SPAN_ARG(person.email)));
	VEC_PUSH(*env, arena_format(arena, "GIT_%s_DATE=@%.*s", role, SPAN_ARG(date)));
}

static int commit_tree(const struct rewrite *rewrite, struct span object, struct oid *id,
		       struct error *err)
{
	struct arena *arena = rewrite->arena;
	struct words argv = { 0 }, env = { 0 };
	struct commit_header header;
	struct process git;
	int status;

	commit_header_parse(&header, object);
	VEC_PUSH(argv, "git");
	VEC_PUSH(argv, "-c");
	VEC_PUSH(argv, arena_format(arena, "i18n.commitEncoding=%.*s",
				    SPAN_ARG(header.encoding.n ? header.encoding : SPAN("UTF-8"))));
	VEC_PUSH(argv, "commit-tree");
	VEC_PUSH(argv, "--gpg-sign");
	for (size_t i = 0; i < header.parent_count; i++) {
		VEC_PUSH(argv, "-p");
		VEC_PUSH(argv, arena_copy(arena, commit_header_parent(&header, i)).p);
	}
	VEC_PUSH(argv, arena_copy(arena, header.tree).p);
	VEC_PUSH(argv, NULL);
	git = repo_git(rewrite->repo, arena, argv.at);
	for (const char *const *change = git.env_changes; change && *change; change++)
		VEC_PUSH(env, *change);
	add_person(&env, "AUTHOR", header.author, arena);
	add_person(&env, "COMMITTER", header.committer, arena);
	VEC_PUSH(env, NULL);
	git.env_changes = env.at;
	git.input = header.message;
	status = process_run(&git, arena, err);
	VEC_RELEASE(argv);
	VEC_RELEASE(env);
	if (status < 0 || git_require_success(&git, err) < 0)
		return -1;
	return rewrite_parse_id(id, git.output, err);
}

int sign_object(const struct rewrite *rewrite, struct span object, struct oid *id,
		struct error *err)
{
	struct span stored, signature, payload;

	if (commit_tree(rewrite, object, id, err) < 0)
		return error_hint(err, "Make sure that 'git commit --gpg-sign' works here.");
	if (rewrite_git(rewrite, GIT_COMMAND("cat-file", "commit", oid_hex(id).text), NO_SPAN,
			&stored, err) < 0)
		return -1;
	commit_split_signature(stored, rewrite->arena, &signature, &payload);
	if (payload.n == stored.n || !span_equal(payload, object))
		return error_set(err, "cannot-rewrite",
				 "git would change its author, its parents or its encoding");
	return 0;
}
