#include "commitgate/run/run.h"

#include "commitgate/base/file.h"
#include "commitgate/excuse/excuse.h"
#include "commitgate/outcome/totals.h"

void run_all(struct run *run, const struct report_plan *reports)
{
	run_check(run);
	report_deliver(&run->outcome, reports);
}

void run_check(struct run *run)
{
	struct error err;

	if (run_select(run, &err) < 0 || run_load_inputs(run, &err) < 0 ||
	    run_judge(run, &err) < 0 || run_excuse(run, &err) < 0 || run_total(run, &err) < 0) {
		outcome_fail(&run->outcome, &err);
		run_describe(run);
	}
}

int run_open_repo(struct run *run, struct error *err)
{
	if (!run->repo)
		run->repo = repo_open(run->options->directory, err);
	return run->repo ? 0 : -1;
}

int run_select(struct run *run, struct error *err)
{
	const struct run_options *options = run->options;

	/* Starting libgit2 would take most of the time of a commit-msg hook. */
	if ((options->entry.kind != ENTRY_MESSAGE || options->inputs.policy_ref) &&
	    run_open_repo(run, err) < 0)
		return -1;
	return select_commits(&run->selection, &options->entry, run->repo, &run->arena, err);
}

static const char *work_tree(struct run *run)
{
	if (run->repo)
		return repo_work_tree(run->repo);
	return run->selection.pending ? run->selection.pending->root : path_real(&run->arena, ".");
}

int run_load_inputs(struct run *run, struct error *err)
{
	struct outcome *outcome = &run->outcome;
	struct branch_policy branches;

	if (inputs_load(&run->inputs, &run->arena, &run->options->inputs, run->repo, work_tree(run),
			&run->selection, err) < 0)
		return -1;
	/* The policy has a say in which branches a commit is measured from. */
	branches = inputs_branch_policy(&run->inputs);
	if (select_bases(&run->selection, &branches, run->repo, &run->arena, err) < 0)
		return -1;
	VEC_EACH(note, run->selection.notes)
		VEC_PUSH(outcome->notes, *note);
	if (run->inputs.note)
		VEC_PUSH(outcome->notes, run->inputs.note);
	return 0;
}

int run_judge(struct run *run, struct error *err)
{
	const struct run_options *options = run->options;
	struct outcome *outcome = &run->outcome;

	if (judge_selection(outcome, run->repo, &options->judge, err) < 0)
		return -1;
	outcome_add_findings(outcome, run->inputs.refusal);
	return 0;
}

static int apply_policy_excuses(struct run *run, struct outcome *outcome, struct error *err)
{
	if (dco_apply(outcome, run->repo, &run->options->dco, run->options->judge.jobs, err) < 0)
		return -1;
	return waivers_apply(outcome, run->repo, err);
}

/* Only the floor's own policy, which the change did not write, can excuse a commit from it. */
static int apply_floor(struct run *run, struct error *err)
{
	struct outcome floor = { .arena = &run->arena,
				 .selection = &run->selection,
				 .inputs = run->inputs.floor };
	int status = judge_selection(&floor, run->repo, &run->options->judge, err);

	if (!status)
		status = apply_policy_excuses(run, &floor, err);
	if (!status)
		floor_add_failures(&run->outcome, &floor);
	outcome_release(&floor);
	return status;
}

int run_excuse(struct run *run, struct error *err)
{
	const struct run_options *options = run->options;
	struct outcome *outcome = &run->outcome;

	if (run->selection.message)
		return 0;
	if (apply_policy_excuses(run, outcome, err) < 0)
		return -1;
	if (run->inputs.baseline.n)
		baseline_apply(outcome, &run->inputs.baseline);
	if (run->inputs.floor && !options->judge.only && apply_floor(run, err) < 0)
		return -1;
	return options->write_baseline ? baseline_write(outcome, options->write_baseline, err) : 0;
}

int run_require_commits(const struct run *run, struct error *err)
{
	const struct run_options *options = run->options;
	size_t count = run->outcome.summary.commits;

	if (!count && options->author) {
		error_set(err, "empty-range", "the range has no commit by '%s'", options->author);
		return error_hint(err,
				  "Give a whole name or address, as the totals by author show it.");
	}
	if (!options->fail_on_empty || !outcome_judged_nothing(&run->outcome))
		return 0;
	if (!count)
		return error_set(err, "empty-range",
				 "the range has 0 commits, and --fail-on-empty is set");
	if (run->outcome.result == RESULT_FAIL)
		return 0;
	error_set(err, "empty-range",
		  "nothing was judged, as all %zu commit%s exempt, and --fail-on-empty is set",
		  count, count == 1 ? " is" : "s are");
	return options->entry.first_parent
		       ? error_hint(err,
				    "Leave out --first-parent to judge what the merges brought in.")
		       : -1;
}

int run_total(struct run *run, struct error *err)
{
	struct outcome *outcome = &run->outcome;

	if (run->options->author)
		outcome_narrow(outcome, run->options->author);
	outcome_settle(outcome);
	/* Of several repositories, one may well have nothing. */
	if (!run->options->path && run_require_commits(run, err) < 0)
		return -1;
	if (run->selection.context == CONTEXT_AUDIT) {
		if (totals_find_ancestry(outcome, run->repo, err) < 0)
			return -1;
		totals_count(outcome);
	}
	advice_give(outcome, run->repo, &run->options->advice);
	run_describe(run);
	return 0;
}

void run_init(struct run *run, const struct run_options *options)
{
	*run = (struct run){ .options = options,
			     .outcome = { .strict = options->strict,
					  .repository.path = options->path,
					  .arena = &run->arena,
					  .selection = &run->selection,
					  .inputs = &run->inputs } };
}

void run_release(struct run *run)
{
	outcome_release(&run->outcome);
	inputs_release(&run->inputs);
	selection_release(&run->selection);
	repo_free(run->repo);
	arena_release(&run->arena);
}
