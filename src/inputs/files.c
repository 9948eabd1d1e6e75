#include "commitgate/inputs/files.h"

#include "commitgate/base/digest.h"
#include "commitgate/base/file.h"
#include "commitgate/inputs/submodule.h"
#include "commitgate/policy/policy.h"
#include "commitgate/repo/range.h"

/* A file named like a built-in policy must not be taken for it. */
static const char *as_file_name(const struct input_files *files, const char *name)
{
	return policy_is_builtin(name) ? arena_format(files->arena, "./%s", name) : name;
}

/*
 * Links are followed only until the path enters the repository. Past that point the change under
 * review controls them, and could point one at a file that would then be trusted.
 */
const char *input_files_name(const struct input_files *files, const char *path)
{
	struct arena *arena = files->arena;
	const char *here = path_real(arena, ".");
	const char *absolute = path_join(arena, here ? here : "/", path);

	/* A server's hook has no working tree, so there a path that is not on disk is the
	 * repository's. */
	if (!files->root && files->repo && !path_is_absolute(path) && os_kind(path) == FILE_MISSING)
		return as_file_name(files, path_join(arena, "", path));
	/* On Windows, a drive letter alone would mean the current directory. */
	for (const char *end = absolute + path_root(absolute).n - 1; files->root && end;) {
		const char *real;

		end = strchr(end + 1, '/');
		real = path_real(arena,
				 end ? arena_copy(arena, span_between(absolute, end)).p : absolute);
		if (real && (real = path_below(files->root,
					       arena_format(arena, "%s%s", real, end ? end : ""))))
			return as_file_name(files, real);
	}
	return absolute;
}

const char *input_files_locate(const struct input_files *files, const char *from, const char *path,
			       struct error *err)
{
	const char *name = path_join(files->arena, path_directory(files->arena, from), path);

	if (!path_is_absolute(name) && !span_starts(span_of(name), SPAN("../")))
		return as_file_name(files, name);
	if (path_is_absolute(from) || !files->at_revision)
		return input_files_name(
			files, path_join(files->arena, files->root ? files->root : "", name));
	error_set(
		err, "invalid-policy",
		"'%s' is outside the repository, which a policy read from a revision cannot leave",
		path);
	return NULL;
}

bool input_is_unusable(const struct error *err)
{
	static const char *const codes[] = { "invalid-policy", "invalid-baseline", "too-large",
					     "programs-not-allowed", NULL };

	return span_index(span_of(err->code), codes) >= 0;
}

/* One reading of a file. */
struct version {
	int found;
	struct span content;
	struct error error;
};

/* Fails only if git cannot supply the file. One that is unusable is a version like any other. */
static int read_version(const struct input_files *files, const struct oid *commit, const char *name,
			size_t limit, struct version *version, struct error *err)
{
	version->content = NO_SPAN;
	version->found = oid_is_zero(commit)
				 ? 0
				 : submodule_read_file(
					   files->repo, commit, path_join(files->arena, "", name),
					   limit, files->arena, &version->content, &version->error);
	if (version->found >= 0 || input_is_unusable(&version->error))
		return 0;
	*err = version->error;
	return -1;
}

static bool is_same(const struct version *a, const struct version *b)
{
	return a->found == b->found && span_equal(a->content, b->content);
}

static int find_fork_point(struct input_files *files, struct error *err)
{
	char *both = (char *)arena_format(files->arena, "%s...%s", oid_hex(&files->revision).text,
					  oid_hex(&files->merged_into).text);
	struct range_spelling spelling;
	struct range range = { 0 };
	int status = files->has_sought_fork
			     ? 0
			     : range_parse(&range, files->repo, &both, 1, &spelling, err);

	if (range.exclude.n)
		files->fork_point = range.exclude.at[0];
	files->has_sought_fork = true;
	range_release(&range);
	return status;
}

/* In a merge, a file that the change has not touched stays as the other side has it. */
static int read_at_revision(struct input_files *files, const char *name, size_t limit,
			    struct span *content, struct error *err)
{
	struct version own, other, common;
	const struct version *result = &own;

	if (read_version(files, &files->revision, name, limit, &own, err) < 0)
		return -1;
	if (!oid_is_zero(&files->merged_into)) {
		if (read_version(files, &files->merged_into, name, limit, &other, err) < 0)
			return -1;
		if (!is_same(&own, &other)) {
			if (find_fork_point(files, err) < 0 ||
			    read_version(files, &files->fork_point, name, limit, &common, err) < 0)
				return -1;
			result = is_same(&own, &common) ? &other : &own;
		}
	}
	if (result->found < 0)
		*err = result->error;
	*content = result->content;
	return result->found;
}

static void free_repo(void *repo)
{
	repo_free(repo);
}

/* A sparse checkout leaves tracked files off the disk. */
static int read_at_head(struct input_files *files, const char *name, size_t limit,
			struct span *content, struct error *err)
{
	struct version head;
	struct oid commit;
	int found;

	if (!files->repo && files->pending && pending_may_track(files->pending, name)) {
		if (!(files->repo = repo_open(NULL, err)))
			return -1;
		arena_defer(files->arena, free_repo, files->repo);
	}
	if ((found = files->repo ? repo_find_ref(files->repo, "HEAD", &commit, err) : 0) <= 0)
		return found;
	if (read_version(files, &commit, name, limit, &head, err) < 0)
		return -1;
	/* The path leads through a link that is on the disk, so it has been tried there already. */
	if (head.found < 0 && os_kind(path_join(files->arena, files->root,
						path_directory(files->arena, name))) == FILE_LINK)
		return 0;
	if (head.found < 0)
		*err = head.error;
	*content = head.content;
	return head.found;
}

static int read_on_disk(const struct input_files *files, const char *name, size_t limit,
			struct span *content, struct error *err)
{
	struct map *kept = path_is_absolute(name) ? files->outside : NULL;
	struct span *known = kept ? map_get(kept, span_of(name)) : NULL;
	int found;

	if (known) {
		*content = *known;
		return 1;
	}
	if (!files->root && !path_is_absolute(name))
		return 0;
	found = file_read(files->arena,
			  path_join(files->arena, files->root ? files->root : "", name), limit,
			  content, err);
	if (found > 0 && kept) {
		map_put(kept, span_of(name))->value = known = ARENA_NEW(files->arena, struct span);
		*known = *content;
	}
	return found;
}

static struct span without_return(struct span line)
{
	span_eat_end(&line, SPAN("\r"));
	return line;
}

/* Git may have changed the line ends when it checked the file out. */
static bool has_same_lines(struct span a, struct span b)
{
	struct span line_a, line_b;

	while (span_next_line(&a, &line_a))
		if (!span_next_line(&b, &line_b) ||
		    !span_equal(without_return(line_a), without_return(line_b)))
			return false;
	return !b.n;
}

bool input_files_is_uncommitted(const struct input_files *files, const char *name)
{
	struct oid commit = { 0 };
	struct version head;
	struct error ignored;
	struct span content;

	if (path_is_absolute(name) ||
	    read_on_disk(files, name, POLICY_SIZE_LIMIT, &content, &ignored) <= 0 ||
	    repo_find_ref(files->repo, "HEAD", &commit, &ignored) < 0 ||
	    read_version(files, &commit, name, POLICY_SIZE_LIMIT, &head, &ignored) < 0)
		return false;
	return !head.found || (head.found > 0 && !has_same_lines(content, head.content));
}

static void note_use(struct input_files *files, struct used_file file, size_t limit)
{
	struct span committed;
	struct error ignored;

	file.name = path_join(files->arena, "", file.name);
	VEC_EACH(known, *files->used)
		if (!strcmp(known->name, file.name) && span_equal(known->content, file.content))
			return;
	if (!file.is_committed && files->repo && !path_is_absolute(file.name) &&
	    read_at_head(files, file.name, limit, &committed, &ignored) > 0 &&
	    has_same_lines(file.content, committed)) {
		file.is_committed = true;
		file.content = committed;
	}
	file.sha256 = sha256_hex(files->arena, file.content);
	VEC_PUSH(*files->used, file);
}

int input_files_read(struct input_files *files, const char *name, size_t limit,
		     struct span *content, struct error *err)
{
	bool is_inside = !path_is_absolute(name), is_committed = true;
	bool may_be_on_disk = !is_inside || !files->at_revision;
	int found = 0;

	if (is_inside && (files->at_revision || files->prefers_revision))
		found = read_at_revision(files, name, limit, content, err);
	if (!found && may_be_on_disk) {
		found = read_on_disk(files, name, limit, content, err);
		is_committed = !found;
	}
	if (!found && is_inside && may_be_on_disk && files->root)
		found = read_at_head(files, name, limit, content, err);
	if (found > 0 && files->used)
		note_use(files,
			 (struct used_file){
				 .name = name, .content = *content, .is_committed = is_committed },
			 limit);
	return found;
}

static int find_policy(struct input_files *files, bool on_disk_only, const char **name,
		       struct error *err)
{
	static const char *const names[] = { ".commitgate.yaml",	 ".commitgate.yml",
					     ".github/.commitgate.yaml", ".github/.commitgate.yml",
					     ".github/commitgate.yaml",	 ".github/commitgate.yml" };
	struct span unused;

	*name = NULL;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		int found = on_disk_only
				    ? read_on_disk(files, names[i], POLICY_SIZE_LIMIT, &unused, err)
				    : input_files_read(files, names[i], POLICY_SIZE_LIMIT, &unused,
						       err);

		if (found < 0)
			return -1;
		if (found && *name) {
			error_set(err, "invalid-policy", "there are two policies, %s and %s", *name,
				  names[i]);
			return error_hint(err, "Keep one of them.");
		}
		if (found)
			*name = names[i];
	}
	return *name != NULL;
}

int input_files_find_policy(struct input_files *files, const char **name, struct error *err)
{
	/* A policy that has been moved on the disk is not a second one beside that of HEAD. */
	int found = files->at_revision ? 0 : find_policy(files, true, name, err);

	return found ? found : find_policy(files, false, name, err);
}
