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

/* Whether the revision that the other inputs come from has this commit. */
static bool inputs_include(const struct run *run, const char *commit)
{
	struct oid revision = run->inputs.files.revision, id = oid_from_hex(span_of(commit));
	struct error ignored;

	return (run->inputs.files.at_revision || repo_ref(run->repo, "HEAD", &revision)) &&
	       range_reaches(run->repo, &(struct oid_list){ .at = &revision, .n = 1 }, &id,
			     &ignored) > 0;
}

/*
 * A record that settled a finding is listed as it now stands, like any input, so that a change to
 * it shows. One that the checkout has not reached yet is listed as it was read.
 */
static void list_record(struct run *run, const struct excuse *excuse)
{
	const struct oid_list *later = &run->outcome.remediations_from;
	struct input_files files = run->inputs.files;
	struct error ignored;
	struct span unused;

	files.used = &run->inputs.used;
	if (inputs_include(run, excuse->reason)) {
		input_files_read(&files, excuse->record, POLICY_SIZE_LIMIT, &unused, &ignored);
		return;
	}
	files.at_revision = true;
	for (size_t i = 0; i <= later->n; i++) {
		files.revision = i < later->n ? later->at[i] : run->selection.range.include.at[0];
		if (input_files_read(&files, excuse->record, POLICY_SIZE_LIMIT, &unused, &ignored))
			return;
	}
}

static void list_records(struct run *run)
{
	struct map seen = { .arena = &run->arena };

	for (size_t i = 0; run->outcome.summary.remediated && i < run->outcome.verdicts.n; i++)
		for (const struct finding *finding = verdict_findings(run->outcome.verdicts.at[i]);
		     finding; finding = finding->next)
			if (finding->excuse && finding->excuse->record &&
			    map_first_sight(&seen, span_of(finding->excuse->record)))
				list_record(run, finding->excuse);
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
	if (run->selection.context == CONTEXT_AUDIT) {
		describe_request(run);
		list_records(run);
	}
	if (run->options->wants_any_file && run->repo)
		repository->any_file = find_any_file(run);
}
