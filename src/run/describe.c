/* What the reports say about the run itself. */
#include "commitgate/base/path.h"
#include "commitgate/repo/contents.h"
#include "commitgate/repo/tree.h"
#include "commitgate/run/run.h"

static const char *name_of(const struct run *run, const char *path)
{
	return path ? input_files_name(&run->inputs.files, path) : NULL;
}

static void describe_request(struct run *run)
{
	const struct run_options *options = run->options;
	const char **policies = ARENA_ARRAY(&run->arena, const char *, options->inputs.policies.n);
	size_t count = 0;

	VEC_EACH(name, options->inputs.policies)
		policies[count++] = policy_is_builtin(*name) ? *name : name_of(run, *name);
	run->outcome.request = (struct request){
		.policies = policies,
		.policy_count = count,
		.base_policy = run->inputs.base_name,
		.baseline = name_of(run, options->inputs.baseline),
		.target = run->selection.proposals.n ? run->selection.proposals.at[0].target : NULL,
		.author = options->author,
		.wrote_baseline = options->write_baseline != NULL,
	};
}

/* The policy suits best, if the commit that is checked out has it. */
static const char *find_any_file(struct run *run)
{
	const struct oid_list *tips = &run->selection.range.include;
	struct tree_stop stop;
	struct error ignored;
	struct oid commit;

	if (!repo_ref(run->repo, "HEAD", &commit)) {
		if (!tips->n)
			return NULL;
		commit = tips->at[0];
	}
	VEC_EACH(input, run->inputs.used)
		if (!path_is_absolute(input->name) &&
		    tree_follow(repo_reader(run->repo), &commit, input->name, &stop, &ignored) ==
			    0 &&
		    stop.kind == TREE_FILE)
			return input->name;
	return contents_any_file(repo_reader(run->repo), &commit, &run->arena);
}

void run_describe(struct run *run)
{
	struct repository *repository = &run->outcome.repository;

	if (!run->repo && !(run->selection.pending && run->selection.pending->root))
		return;
	repository_describe(repository, run->repo, &run->selection, &run->arena);
	if (run->outcome.result == RESULT_ERROR)
		return;
	if (run->selection.context == CONTEXT_AUDIT)
		describe_request(run);
	if (run->options->wants_any_file && run->repo)
		repository->any_file = find_any_file(run);
}
