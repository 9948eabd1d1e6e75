/* A file's name here is its path from the top of the repository, or absolute if it is outside. */
#include "commitgate/inputs/inputs.h"

#include "commitgate/base/file.h"
#include "commitgate/repo/tree.h"

static const char *inside_root(const struct input_files *files, const char *absolute)
{
	struct span rest = span_of(absolute);

	return files->root && span_eat(&rest, span_of(files->root)) && span_eat(&rest, SPAN("/"))
		       ? rest.p
		       : NULL;
}

/*
 * Links are followed only until the path enters the repository. Past that point the change under
 * review controls them, and could point one at a file that would then be trusted.
 */
const char *input_files_name(const struct input_files *files, const char *path)
{
	const char *here = path_real(files->arena, ".");
	const char *absolute = path_join(files->arena, here ? here : "/", path);

	for (const char *end = absolute; files->root && end;) {
		const char *real;

		end = strchr(end + 1, '/');
		real = path_real(files->arena,
				 end ? arena_copy(files->arena, span_between(absolute, end)).p
				     : absolute);
		if (real && (real = inside_root(files, arena_format(files->arena, "%s%s", real,
								    end ? end : ""))))
			return policy_is_builtin(real) ? arena_format(files->arena, "./%s", real)
						       : real;
	}
	return absolute;
}

static const char *locate(void *self, const char *from, const char *path, struct error *err)
{
	const struct input_files *files = self;
	const char *name = path_join(files->arena, path_directory(files->arena, from), path);
	bool escapes = name[0] == '/' || span_starts(span_of(name), SPAN("../"));

	if (!escapes)
		return policy_is_builtin(name) ? arena_format(files->arena, "./%s", name) : name;
	if (from[0] == '/' || !files->at_revision)
		return input_files_name(
			files, path_join(files->arena, files->root ? files->root : "", name));
	error_set(
		err, "invalid-policy",
		"'%s' is outside the repository, which a policy read from a revision cannot leave",
		path);
	return NULL;
}

static int read_named(const struct input_files *files, const char *name, size_t limit,
		      struct span *content, struct error *err)
{
	if (name[0] != '/' && files->at_revision)
		return tree_read_file(repo_reader(files->repo), &files->revision,
				      path_join(files->arena, "", name), limit, files->arena,
				      content, err);
	if (name[0] != '/' && !files->root)
		return 0;
	return file_read(files->arena,
			 name[0] == '/' ? name : path_join(files->arena, files->root, name), limit,
			 content, err);
}

static int read_policy_file(void *self, const char *name, struct span *content, struct error *err)
{
	return read_named(self, name, POLICY_SIZE_LIMIT, content, err);
}

int input_files_find_policy(struct input_files *files, const char **name, struct error *err)
{
	static const char *const names[] = { ".commitgate.yaml",	 ".commitgate.yml",
					     ".github/.commitgate.yaml", ".github/.commitgate.yml",
					     ".github/commitgate.yaml",	 ".github/commitgate.yml" };
	struct span unused;

	*name = NULL;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		int found = read_policy_file(files, names[i], &unused, err);

		if (found < 0)
			return -1;
		if (found && *name) {
			error_set(err, "invalid-policy", "there are two policies, %s and %s", *name,
				  names[i]);
			return error_hint(err, "Keep one of them.");
		}
		*name = found ? names[i] : *name;
	}
	return *name != NULL;
}

static int load_policy(struct policy *policy, struct input_files *files,
		       const struct input_names *names, struct error *err)
{
	struct policy_files access = { .locate = locate, .read = read_policy_file, .self = files };
	const char *own = NULL;

	if (!names->policies.n && (input_files_find_policy(files, &own, err) < 0 ||
				   policy_add(policy, own ? own : "default", &access, err) < 0))
		return -1;
	VEC_EACH(name, names->policies)
		if (policy_add(policy,
			       policy_is_builtin(*name) ? *name : input_files_name(files, *name),
			       &access, err) < 0)
			return -1;
	return policy_finish(policy, err);
}

/* How many of the policy files that are named, and lie inside the repository, there are. */
static int count_named(struct input_files *files, const struct input_names *names, size_t *inside,
		       struct error *err)
{
	struct span unused;
	int count = 0;

	*inside = 0;
	VEC_EACH(given, names->policies) {
		const char *name =
			policy_is_builtin(*given) ? "/" : input_files_name(files, *given);
		int found = name[0] == '/' ? 0 : read_policy_file(files, name, &unused, err);

		if (found < 0)
			return -1;
		*inside += name[0] != '/';
		count += found;
	}
	return count;
}

/* A change that brings a repository its first policy is judged by that policy. */
static int fall_back_on_proposed(struct inputs *inputs, struct input_files *files,
				 const struct input_names *names, const struct oid *proposed,
				 struct error *err)
{
	struct input_files other = *files;
	const char *own;
	size_t inside;
	int found = count_named(files, names, &inside, err);

	if (found || (names->policies.n && !inside) ||
	    (found = input_files_find_policy(files, &own, err)))
		return found < 0 ? -1 : 0;
	other.at_revision = true;
	other.revision = *proposed;
	found = names->policies.n ? count_named(&other, names, &inside, err)
				  : input_files_find_policy(&other, &own, err);
	if (found > 0) {
		*files = other;
		inputs->note = "The base has no policy, so the proposed one was used.";
	} else if (!found && names->policies.n && files->root) {
		files->at_revision = false;
		inputs->note = "The base has no policy, so the one in the working tree was used.";
	}
	return found < 0 ? -1 : 0;
}

static int choose_revision(struct input_files *files, const struct input_names *names,
			   const struct selection *selection, struct error *err)
{
	if (names->policy_ref) {
		files->at_revision = true;
		return repo_resolve(files->repo, names->policy_ref, &files->revision, err);
	}
	files->revision = selection->base;
	files->at_revision = selection->has_base;
	/* As git does for the mailmap, a bare repository reads from HEAD. */
	if (!files->at_revision && !files->root && files->repo)
		files->at_revision = repo_ref(files->repo, "HEAD", &files->revision);
	return 0;
}

static int load_baseline(struct inputs *inputs, const struct input_files *files, const char *path,
			 struct error *err)
{
	const char *name = input_files_name(files, path);
	struct span text;
	int found = read_named(files, name, BASELINE_SIZE_LIMIT, &text, err);

	inputs->baseline.arena = files->arena;
	if (found)
		return found < 0 ? -1 : baseline_parse(&inputs->baseline, text, path, err);
	error_set(err, "invalid-baseline", "there is no baseline '%s'%s", path,
		  files->at_revision && name[0] != '/'
			  ? " in the revision that the policy comes from"
			  : "");
	return error_hint(err, "'commitgate audit --write-baseline FILE' writes one.");
}

int inputs_load(struct inputs *inputs, struct arena *arena, const struct input_names *names,
		struct repo *repo, const char *root, const struct selection *selection,
		struct error *err)
{
	struct input_files trusted = { .arena = arena, .root = root, .repo = repo };
	struct span mailmap = NO_SPAN;

	if (choose_revision(&trusted, names, selection, err) < 0)
		return -1;
	inputs->files = trusted;
	if (selection->has_proposed && !names->policy_ref &&
	    fall_back_on_proposed(inputs, &inputs->files, names, &selection->proposed, err) < 0)
		return -1;
	if (load_policy(&inputs->policy, &inputs->files, names, err) < 0)
		return inputs->files.at_revision
			       ? error_prefix(err,
					      "at %s: ", oid_short(&inputs->files.revision).text)
			       : -1;
	inputs->digest = policy_digest(&inputs->policy, arena);
	if (read_named(&trusted, ".mailmap", POLICY_SIZE_LIMIT, &mailmap, err) < 0)
		return -1;
	if (span_find_byte(mailmap, '\0'))
		return error_set(err, "invalid-policy",
				 ".mailmap holds NUL bytes; save it as UTF-8, not UTF-16");
	mailmap_parse(&inputs->mailmap, arena, mailmap);
	return names->baseline && load_baseline(inputs, &trusted, names->baseline, err) < 0 ? -1
											    : 0;
}

int inputs_try_policy(const struct inputs *inputs, const struct input_names *names,
		      const struct oid *revision, struct error *err)
{
	struct input_files files = inputs->files;
	struct policy policy = { 0 };
	int status;

	files.at_revision = true;
	files.revision = *revision;
	status = load_policy(&policy, &files, names, err);
	policy_release(&policy);
	return status;
}

void inputs_release(struct inputs *inputs)
{
	policy_release(&inputs->policy);
}
