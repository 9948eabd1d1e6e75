#include "base_policy.h"

#include "commitgate/base/file.h"
#include "commitgate/repo/git.h"
#include "commitgate/repo/tree.h"

/* As git reads a path in its settings, from where it would run a hook. */
static const char *configured_path(const struct input_files *files)
{
	const struct config *config = files->pending ? &files->pending->config : NULL;
	const char *path, *home = environment("HOME");
	struct span rest;
	bool is_optional;

	if (files->repo)
		config = repo_config(files->repo);
	path = config ? config_get(config, "commitgate.basepolicy") : NULL;
	rest = span_of(path);
	is_optional = span_eat(&rest, SPAN(":(optional)"));
	if (!path || policy_is_builtin(rest.p))
		return rest.p;
	if (home && span_eat(&rest, SPAN("~/")))
		path = path_join(files->arena, home, rest.p);
	else
		path = files->root ? path_join(files->arena, files->root, rest.p) : rest.p;
	return is_optional && os_kind_followed(path) == FILE_MISSING ? NULL : path;
}

struct base_policy base_policy_find(const char *given, const struct input_files *trusted,
				    bool is_gate)
{
	const char *name = given ? given : environment("COMMITGATE_BASE_POLICY");

	if (!name)
		name = configured_path(trusted);
	if (name && !policy_is_builtin(name))
		name = input_files_name(trusted, name);
	return (struct base_policy){
		.name = name, .files = *trusted, .is_gate = is_gate, .trusted = trusted->revision
	};
}

static int refuse(const char *name, struct error *err)
{
	error_set(err, "untrusted-base-policy",
		  "'%s' is part of the repository that is being checked, so a change could have "
		  "written it",
		  name);
	return error_hint(err, "Keep it outside the work tree, in a second checkout that the "
			       "repository does not track, or in a submodule that has landed.");
}

/*
 * 1 if the checkout wrote this path, or a link or a submodule that leads to it; else 0, or -1.
 * Letter case does not count, since many file systems ignore it.
 */
static int is_checked_out(const struct input_files *files, const char *name, struct error *err)
{
	struct arena *arena = files->arena;
	struct span path = utf8_fold(arena, span_of(name)), entry;
	const char *top =
		arena_format(arena, ":(top,icase,literal)%.*s", (int)strcspn(name, "/"), name);
	const char *const *argv =
		GIT_COMMAND("--no-literal-pathspecs", "ls-files", "-z", "--full-name", "--", top);
	struct process git = repo_git(files->repo, arena, argv);

	if (process_run(&git, arena, err) < 0 || git_require_success(&git, err) < 0)
		return -1;
	while (span_next(&git.output, '\0', &entry)) {
		struct span rest = path;

		if (span_eat(&rest, utf8_fold(arena, entry)) && (!rest.n || rest.p[0] == '/'))
			return 1;
	}
	return 0;
}

/* Returns an `enum tree_kind`, or -1. */
static int kind_at(const struct input_files *files, const struct oid *commit, const char *name,
		   struct error *err)
{
	struct tree_stop stop = { .kind = TREE_NOTHING };

	if (!oid_is_zero(commit) &&
	    tree_follow(repo_reader(files->repo), commit, name, &stop, err) < 0)
		return -1;
	return (int)stop.kind;
}

/* A path inside the work tree must lead into a submodule, or else have nothing to do with git. */
static int read_in_gate(struct base_policy *base, const char *name, struct span *content,
			struct error *err)
{
	struct input_files *files = &base->files;
	int trusted = kind_at(files, &base->trusted, name, err);
	int proposed = trusted < 0 ? -1 : kind_at(files, &files->revision, name, err);
	int is_written;

	if (proposed < 0)
		return -1;
	if (trusted == TREE_SUBMODULE && (proposed == TREE_SUBMODULE || proposed == TREE_NOTHING))
		return input_files_read(files, name, POLICY_SIZE_LIMIT, content, err);
	if (trusted != TREE_NOTHING || proposed != TREE_NOTHING)
		return refuse(name, err);
	if (!files->root)
		return 0;
	if ((is_written = is_checked_out(files, name, err)))
		return is_written < 0 ? -1 : refuse(name, err);
	return input_files_read(files, path_join(files->arena, files->root, name),
				POLICY_SIZE_LIMIT, content, err);
}

static struct input_files on_disk(const struct base_policy *base)
{
	struct input_files files = base->files;

	if (files.root)
		files.at_revision = false;
	return files;
}

static int read_file(void *self, const char *name, struct span *content, struct error *err)
{
	struct base_policy *base = self;
	struct input_files files = on_disk(base);

	if (base->is_gate && !path_is_absolute(name))
		return read_in_gate(base, path_join(files.arena, "", name), content, err);
	return input_files_read(&files, name, POLICY_SIZE_LIMIT, content, err);
}

static const char *locate(void *self, const char *from, const char *path, struct error *err)
{
	struct input_files files = on_disk(self);

	return input_files_locate(&files, from, path, err);
}

int base_policy_add(const struct base_policy *base, struct policy *policy, struct used_files *used,
		    struct error *err)
{
	struct base_policy reading = *base;
	struct policy_files access = { .locate = locate, .read = read_file, .self = &reading };

	reading.files.used = used;
	if (policy_add_base(policy, base->name, &access, err) == 0)
		return 0;
	if (!err->hint[0])
		error_fill_hint(err, "Whoever keeps the base policy must repair it.");
	/* Whatever fetches a submodule goes by how that message starts. */
	return strcmp(err->code, "missing-submodule") ? error_prefix(err, "in the base policy: ")
						      : -1;
}
