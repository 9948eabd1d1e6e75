/* A file's name here is its path from the top of the repository, or absolute if it is outside. */
#include "commitgate/check/inputs.h"

#include "commitgate/base/file.h"
#include "commitgate/repo/tree.h"

static const char *inside_root(const struct source *source, const char *absolute)
{
	struct span rest = span_of(absolute);

	return source->root && span_eat(&rest, span_of(source->root)) && span_eat(&rest, SPAN("/"))
		       ? rest.p
		       : NULL;
}

/*
 * Links are followed only until the path enters the repository. Past that point the change under
 * review controls them, and could point one at a file that would then be trusted.
 */
const char *source_name_of(const struct source *source, const char *path)
{
	const char *here = path_real(source->arena, ".");
	const char *absolute = path_join(source->arena, here ? here : "/", path);

	for (const char *end = absolute; source->root && end;) {
		const char *real;

		end = strchr(end + 1, '/');
		real = path_real(source->arena,
				 end ? arena_copy(source->arena, span_between(absolute, end)).p
				     : absolute);
		if (real && (real = inside_root(source, arena_format(source->arena, "%s%s", real,
								     end ? end : ""))))
			return policy_is_builtin(real) ? arena_format(source->arena, "./%s", real)
						       : real;
	}
	return absolute;
}

static const char *locate(void *self, const char *from, const char *path, struct error *err)
{
	const struct source *source = self;
	const char *name = path_join(source->arena, path_directory(source->arena, from), path);
	bool escapes = name[0] == '/' || span_starts(span_of(name), SPAN("../"));

	if (!escapes)
		return policy_is_builtin(name) ? arena_format(source->arena, "./%s", name) : name;
	if (from[0] == '/' || !source->at_revision)
		return source_name_of(
			source, path_join(source->arena, source->root ? source->root : "", name));
	error_set(
		err, "invalid-policy",
		"'%s' is outside the repository, which a policy read from a revision cannot leave",
		path);
	return NULL;
}

static int read_named(const struct source *source, const char *name, size_t limit,
		      struct span *content, struct error *err)
{
	if (name[0] != '/' && source->at_revision)
		return tree_read_file(repo_reader(source->repo), &source->revision,
				      path_join(source->arena, "", name), limit, source->arena,
				      content, err);
	if (name[0] != '/' && !source->root)
		return 0;
	return file_read(source->arena,
			 name[0] == '/' ? name : path_join(source->arena, source->root, name),
			 limit, content, err);
}

static int read_policy_file(void *self, const char *name, struct span *content, struct error *err)
{
	return read_named(self, name, POLICY_SIZE_LIMIT, content, err);
}

int source_find_policy(struct source *source, const char **name, struct error *err)
{
	static const char *const names[] = { ".commitgate.yaml",	 ".commitgate.yml",
					     ".github/.commitgate.yaml", ".github/.commitgate.yml",
					     ".github/commitgate.yaml",	 ".github/commitgate.yml" };
	struct span unused;

	*name = NULL;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		int found = read_policy_file(source, names[i], &unused, err);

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

static int load_policy(struct policy *policy, struct source *source,
		       const struct input_names *names, struct error *err)
{
	struct policy_files files = { .locate = locate, .read = read_policy_file, .self = source };
	const char *own = NULL;

	if (!names->policies.n && (source_find_policy(source, &own, err) < 0 ||
				   policy_add(policy, own ? own : "default", &files, err) < 0))
		return -1;
	VEC_EACH(name, names->policies)
		if (policy_add(policy,
			       policy_is_builtin(*name) ? *name : source_name_of(source, *name),
			       &files, err) < 0)
			return -1;
	return policy_finish(policy, err);
}

/* How many of the policy files that are named, and lie inside the repository, the source has. */
static int count_named(struct source *source, const struct input_names *names, size_t *inside,
		       struct error *err)
{
	struct span unused;
	int count = 0;

	*inside = 0;
	VEC_EACH(given, names->policies) {
		const char *name = policy_is_builtin(*given) ? "/" : source_name_of(source, *given);
		int found = name[0] == '/' ? 0 : read_policy_file(source, name, &unused, err);

		if (found < 0)
			return -1;
		*inside += name[0] != '/';
		count += found;
	}
	return count;
}

/* A change that brings a repository its first policy is judged by that policy. */
static int fall_back_on_proposed(struct inputs *inputs, struct source *source,
				 const struct input_names *names, const struct oid *proposed,
				 struct error *err)
{
	struct source other = *source;
	const char *own;
	size_t inside;
	int found = count_named(source, names, &inside, err);

	if (found || (names->policies.n && !inside) ||
	    (found = source_find_policy(source, &own, err)))
		return found < 0 ? -1 : 0;
	other.at_revision = true;
	other.revision = *proposed;
	found = names->policies.n ? count_named(&other, names, &inside, err)
				  : source_find_policy(&other, &own, err);
	if (found > 0) {
		*source = other;
		inputs->note = "The base has no policy, so the proposed one was used.";
	} else if (!found && names->policies.n && source->root) {
		source->at_revision = false;
		inputs->note = "The base has no policy, so the one in the working tree was used.";
	}
	return found < 0 ? -1 : 0;
}

static int choose_source(struct source *source, const struct input_names *names,
			 const struct selection *selection, struct error *err)
{
	if (names->policy_ref) {
		source->at_revision = true;
		return repo_resolve(source->repo, names->policy_ref, &source->revision, err);
	}
	source->revision = selection->base;
	source->at_revision = selection->has_base;
	/* As git does for the mailmap, a bare repository reads from HEAD. */
	if (!source->at_revision && !source->root && source->repo)
		source->at_revision = repo_ref(source->repo, "HEAD", &source->revision);
	return 0;
}

static int load_baseline(struct inputs *inputs, const struct source *source, const char *path,
			 struct error *err)
{
	const char *name = source_name_of(source, path);
	int found = read_named(source, name, BASELINE_SIZE_LIMIT, &inputs->baseline, err);

	if (found)
		return found;
	error_set(err, "invalid-baseline", "there is no baseline '%s'%s", path,
		  source->at_revision && name[0] != '/'
			  ? " in the revision that the policy comes from"
			  : "");
	return error_hint(err, "'commitgate audit --write-baseline FILE' writes one.");
}

int inputs_load(struct inputs *inputs, struct arena *arena, const struct input_names *names,
		struct repo *repo, const char *root, const struct selection *selection,
		struct error *err)
{
	struct source trusted = { .arena = arena, .root = root, .repo = repo };
	struct span mailmap = NO_SPAN;

	if (choose_source(&trusted, names, selection, err) < 0)
		return -1;
	inputs->source = trusted;
	if (selection->has_proposed && !names->policy_ref &&
	    fall_back_on_proposed(inputs, &inputs->source, names, &selection->proposed, err) < 0)
		return -1;
	if (load_policy(&inputs->policy, &inputs->source, names, err) < 0)
		return inputs->source.at_revision
			       ? error_prefix(err,
					      "at %s: ", oid_short(&inputs->source.revision).text)
			       : -1;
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
	struct source source = inputs->source;
	struct policy policy = { 0 };
	int status;

	source.at_revision = true;
	source.revision = *revision;
	status = load_policy(&policy, &source, names, err);
	policy_release(&policy);
	return status;
}

void inputs_release(struct inputs *inputs)
{
	policy_release(&inputs->policy);
}
