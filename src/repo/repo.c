#include <git2/sys/repository.h>
#include <pthread.h>
#include <unistd.h>

#include "commitgate/base/file.h"
#include "commitgate/base/process.h"
#include "commitgate/repo/reader.h"
#include "private.h"

enum {
	MOST_OBJECT_DIRS = 64
};

/* Once for the process. Nothing here depends on which repository is opened. */
static void start_libgit2(void)
{
	/* None of these changes how commits are read. Reftable and SHA-256 do, and stay refused. */
	static const char *extensions[] = { "partialclone", "worktreeconfig", "relativeworktrees",
					    "preciousobjects" };

	const char *certificates = getenv("SSL_CERT_FILE");

	allocator_install();
	/* Built on OpenSSL, libgit2 would spend half of a short run on certificates that go unused.
	 */
	if (!certificates)
		setenv("SSL_CERT_FILE", "/dev/null", 0);
	if (git_libgit2_init() < 0 ||
	    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, COUNT_OF(extensions)) < 0)
		memory_exhausted();
	if (!certificates)
		unsetenv("SSL_CERT_FILE");
}

static int note_safe_directory(const git_config_entry *entry, void *trust_all)
{
	if (!entry->value || !entry->value[0] || !strcmp(entry->value, "*"))
		*(bool *)trust_all = entry->value && entry->value[0];
	return 0;
}

/* libgit2 1.5 does not know "safe.directory = *", which container images commonly set. */
static bool user_trusts_every_directory(void)
{
	git_config *config = NULL;
	bool trust_all = false;

	if (git_config_open_default(&config) == 0)
		git_config_get_multivar_foreach(config, "safe.directory", NULL, note_safe_directory,
						&trust_all);
	git_config_free(config);
	return trust_all;
}

static const char *git_variable(const struct repo *repo, const char *name)
{
	return repo->path ? NULL : environment(name);
}

static int open_git(struct repo *repo)
{
	const char *git_dir = git_variable(repo, "GIT_DIR");

	/* OPEN_FROM_ENV would also load the index, which fails inside some hooks. */
	if (git_dir)
		return git_repository_open_ext(&repo->git, git_dir, GIT_REPOSITORY_OPEN_NO_SEARCH,
					       NULL);
	return git_repository_open_ext(&repo->git, repo->path ? repo->path : ".", 0,
				       environment("GIT_CEILING_DIRECTORIES"));
}

static const char *without_final_slash(struct repo *repo, const char *directory)
{
	return directory ? path_join(&repo->arena, "", directory) : NULL;
}

static int explain_ownership(struct repo *repo, struct error *err)
{
	const char *path = ".";
	int code;

	git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
	code = open_git(repo);
	git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 1);
	if (code == 0) {
		if (user_trusts_every_directory())
			return 0;
		path = git_repository_workdir(repo->git);
		path = path_join(&repo->arena, "", path ? path : git_repository_path(repo->git));
	}
	error_set(err, "unsafe-owner", "the repository at %s is owned by another user", path);
	return error_hint(err, "If you trust it, run: git config --global --add safe.directory %s",
			  shell_quote(&repo->arena, span_of(path)));
}

static int explain_open_failure(struct repo *repo, int code, struct error *err)
{
	const char *why = libgit2_error();

	if (code == GIT_EOWNER || strstr(why, "safe.directory"))
		return explain_ownership(repo, err);
	if (strstr(why, "objectformat") || strstr(why, "object format")) {
		error_set(err, "unsupported-repository",
			  "this repository uses SHA-256 object ids, which libgit2 cannot read");
		return error_hint(err, "Check a SHA-1 copy: git init --object-format=sha1 COPY && "
				       "git fast-export --all | git -C COPY fast-import");
	}
	if (strstr(why, "refstorage")) {
		error_set(
			err, "unsupported-repository",
			"this repository keeps its refs in a reftable, which libgit2 cannot read");
		return error_hint(err, "Run 'git refs migrate --ref-format=files', or clone with "
				       "--ref-format=files.");
	}
	if (code != GIT_ENOTFOUND)
		return error_set(err, "unsupported-repository", "cannot open the repository: %s",
				 why);
	error_set(err, "no-repository", "this is not a git repository, nor inside one");
	return error_hint(err, "Run commitgate inside a repository, or name one with -C DIR.");
}

static void add_object_dir(struct repo *repo, const char *path)
{
	const char *real = path_real(&repo->arena, path);

	VEC_EACH(known, repo->object_dirs)
		if (real && !strcmp(*known, real))
			return;
	if (real && repo->object_dirs.n < MOST_OBJECT_DIRS)
		VEC_PUSH(repo->object_dirs, real);
}

/* In pre-receive the pushed objects are in a quarantine, which the environment names. */
static int find_object_dirs(struct repo *repo, struct error *err)
{
	struct span list = span_of(git_variable(repo, "GIT_ALTERNATE_OBJECT_DIRECTORIES")), entry;
	struct arena *arena = &repo->arena;

	if (git_variable(repo, "GIT_OBJECT_DIRECTORY"))
		add_object_dir(repo, git_variable(repo, "GIT_OBJECT_DIRECTORY"));
	add_object_dir(repo, arena_format(arena, "%s/objects", repo->common_dir));
	while (span_next(&list, ':', &entry))
		add_object_dir(repo, arena_copy(arena, entry).p);

	/* libgit2 before 1.9 loses a relative alternate inside another alternate. */
	for (size_t i = 0; i < repo->object_dirs.n; i++) {
		const char *dir = repo->object_dirs.at[i];

		list = NO_SPAN;
		if (file_read(arena, arena_format(arena, "%s/info/alternates", dir), MEBIBYTE,
			      &list, err) < 0)
			return -1;
		while (span_next_line(&list, &entry))
			if (entry.n && entry.p[0] != '#')
				add_object_dir(repo,
					       path_join(arena, dir, arena_copy(arena, entry).p));
	}
	return 0;
}

static int add_setting(const git_config_entry *entry, void *context)
{
	struct repo *repo = context;

	config_add(&repo->config, &repo->arena, span_of(entry->name),
		   span_of(entry->value ? entry->value : "true"));
	return 0;
}

static int read_config(struct repo *repo, struct error *err)
{
	git_config *config = NULL;
	int code = git_repository_config(&config, repo->git);

	if (code == 0)
		code = git_config_foreach(config, add_setting, repo);
	git_config_free(config);
	return code < 0 ? error_set(err, "read-failed", "cannot read git's configuration: %s",
				    libgit2_error())
			: 0;
}

static int load(struct repo *repo, struct error *err)
{
	int code = open_git(repo);

	if (code < 0 && explain_open_failure(repo, code, err) < 0)
		return -1;
	repo->common_dir = without_final_slash(repo, git_repository_commondir(repo->git));
	repo->work_tree = git_variable(repo, "GIT_WORK_TREE")
				  ? path_real(&repo->arena, git_variable(repo, "GIT_WORK_TREE"))
				  : without_final_slash(repo, git_repository_workdir(repo->git));
	/* libgit2 looks for this file in the wrong place from a linked worktree. */
	repo->shallow =
		access(arena_format(&repo->arena, "%s/shallow", repo->common_dir), F_OK) == 0;
	repo->id_size = OID_SHA1_SIZE;
	if (read_config(repo, err) < 0 || find_object_dirs(repo, err) < 0 ||
	    !(repo->reader = reader_new(repo, 0, err)))
		return -1;
	git_repository_set_odb(repo->git, reader_database(repo->reader));
	return 0;
}

struct repo *repo_open(const char *path, struct error *err)
{
	static pthread_once_t started = PTHREAD_ONCE_INIT;
	struct repo *repo = memory_zeroed(1, sizeof(*repo));

	pthread_once(&started, start_libgit2);
	repo->path = path ? arena_copy(&repo->arena, span_of(path)).p : NULL;
	if (load(repo, err) == 0)
		return repo;
	repo_free(repo);
	return NULL;
}

void repo_free(struct repo *repo)
{
	if (!repo)
		return;
	VEC_RELEASE(repo->config);
	git_repository_free(repo->git);
	reader_free(repo->reader);
	VEC_RELEASE(repo->object_dirs);
	arena_release(&repo->arena);
	free(repo);
}

const char *repo_work_tree(const struct repo *repo)
{
	return repo->work_tree;
}

const char *repo_common_dir(const struct repo *repo)
{
	return repo->common_dir;
}

bool repo_is_shallow(const struct repo *repo)
{
	return repo->shallow;
}

struct reader *repo_reader(struct repo *repo)
{
	return repo->reader;
}

const struct config *repo_config(const struct repo *repo)
{
	return &repo->config;
}
